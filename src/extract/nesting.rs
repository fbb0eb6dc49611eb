//! How deeply a page's markup nests, estimated without parsing it. Parsing takes time by the square of the depth.

/// Real pages have under a hundred tags open at once.
const MOST_OPEN_TAGS: usize = 2_000;

pub fn is_too_deep(html: &str) -> bool {
    // By a hash of the tag's name, so that a stray closing tag closes nothing.
    let mut open = [0_usize; 256];
    let (mut total, mut in_script) = (0, false);
    for tag in html.split('<').skip(1) {
        let (closes, tag) = tag.strip_prefix('/').map_or((false, tag), |rest| (true, rest));
        let mut name = [0; 8];
        let letters = tag.bytes().take_while(u8::is_ascii_alphanumeric);
        let len = name.iter_mut().zip(letters).map(|(place, letter)| *place = letter.to_ascii_lowercase()).count();
        let name = &name[..len];
        if name == b"script" {
            in_script = !closes;
        } else if !in_script && !is_seldom_closed(name) {
            let count = &mut open[usize::from(name.iter().fold(0_u8, |hash, byte| hash.wrapping_mul(31) ^ byte))];
            if !closes {
                (*count, total) = (*count + 1, total + 1);
            } else if *count > 0 {
                (*count, total) = (*count - 1, total - 1);
            }
            if total > MOST_OPEN_TAGS {
                return true;
            }
        }
    }
    false
}

/// Also what only looks like a tag, as in "a < b".
#[rustfmt::skip]
fn is_seldom_closed(name: &[u8]) -> bool {
    matches!(
        name,
        [] | [b'0'..=b'9', ..]
            | b"p" | b"li" | b"td" | b"th" | b"tr" | b"dt" | b"dd" | b"option"
            | b"br" | b"hr" | b"img" | b"input" | b"link" | b"meta" | b"source" | b"wbr" | b"area" | b"col" | b"track"
            | b"path" | b"circle" | b"ellipse" | b"rect" | b"line" | b"polygon" | b"polyline" | b"stop" | b"use"
            | b"mspace" | b"none"
    )
}
