//! Archives: reading them, searching them, keeping a library of them, and downloading them.

#[path = "../common/mod.rs"]
mod common;

#[cfg(all(feature = "internals", target_os = "linux"))]
#[path = "../../benches/support/measure.rs"]
mod measure;

#[cfg(all(feature = "internals", feature = "full-tests"))]
#[path = "../../benches/support/pdf.rs"]
mod pdf;

mod catalog;
#[cfg(all(feature = "internals", target_os = "linux"))]
mod damage;
#[cfg(all(feature = "internals", feature = "full-tests"))]
mod formats;
mod kiwix;
mod library;
#[cfg(all(feature = "internals", feature = "full-tests"))]
mod oracle;
#[cfg(feature = "internals")]
mod pages;
#[cfg(feature = "internals")]
mod rung;
#[cfg(feature = "internals")]
mod search;
#[cfg(all(feature = "internals", feature = "full-tests"))]
mod shapes;
#[cfg(all(feature = "internals", feature = "full-tests"))]
mod xapian;

const SAMPLE: &[u8] = include_bytes!("../../kiwix/sample.zim");

/// The sample under another identity, so that a library takes it for a different archive. Its checksum is right.
fn twin(number: u8) -> Vec<u8> {
    use md5::Digest;

    let mut bytes = SAMPLE[..SAMPLE.len() - 16].to_vec();
    bytes[8] ^= number;
    let checksum = md5::Md5::digest(&bytes);
    [&bytes, &checksum[..]].concat()
}
