//! The ways in which the index writes numbers and strings.

use anyhow::{Context, Result, bail};

pub const ENDS_EARLY: &str = "a record of the index ends early";

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).context(ENDS_EARLY)
    }

    pub fn big_endian(&mut self, len: usize) -> Result<u64> {
        Ok(self.take(len)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Seven bits a byte, low bits first. The top bit says that more follow.
    #[inline]
    pub fn varint(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let &byte = self.0.split_off_first().context(ENDS_EARLY)?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        bail!("a number in the index has no end")
    }

    /// A varint that must fit 32 bits.
    #[inline]
    pub fn small(&mut self) -> Result<u32> {
        u32::try_from(self.varint()?).context("a number in the index is too large")
    }

    pub fn string(&mut self) -> Result<&'a [u8]> {
        let len = self.small()?;
        self.take(len as usize)
    }

    /// The reverse of [`sortable`].
    pub fn sortable(&mut self) -> Result<u32> {
        let extra = self.0.first().context(ENDS_EARLY)?.leading_ones().min(3);
        let id = self.big_endian(2 + extra as usize)? & ((1 << sortable_bits(extra)) - 1);
        u32::try_from(id).context("a document's id is too large")
    }
}

/// A document's id in bytes that sort as the ids do: big-endian, with a leading one bit for each byte past two.
pub fn sortable(id: u32) -> Vec<u8> {
    let extra = (0..3).find(|&extra| id >> sortable_bits(extra) == 0).unwrap_or(3);
    let mut bytes = u64::from(id).to_be_bytes()[6 - extra as usize..].to_vec();
    bytes[0] |= !(0xFF >> extra);
    bytes
}

fn sortable_bits(extra_bytes: u32) -> u32 {
    15 + 7 * extra_bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sortable_ids_round_trip_in_order_across_every_width() {
        let ids = [1, (1 << 15) - 1, 1 << 15, (1 << 22) - 1, 1 << 22, (1 << 29) - 1, 1 << 29, u32::MAX];
        let written = ids.map(sortable);
        assert!(written.is_sorted());
        assert_eq!(written.each_ref().map(Vec::len), [2, 2, 3, 3, 4, 4, 5, 5]);
        assert_eq!(written.map(|bytes| Reader::new(&bytes).sortable().unwrap()), ids);
    }

    #[test]
    fn a_varint_must_end() {
        assert_eq!(Reader::new(&[0xAC, 0x02]).varint().unwrap(), 300);
        assert!(Reader::new(&[0x80]).varint().is_err());
        assert!(Reader::new(&[0xFF; 20]).varint().is_err());
    }
}
