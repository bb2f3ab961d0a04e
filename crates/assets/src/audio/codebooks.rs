//! Walks the codebooks of a Vorbis setup header, as section 3.2.1 of the specification lays them out. `lewton` takes
//! whatever memory their sizes ask for.

/// Entries times dimensions, over all books. libvorbis writes under 200,000.
const MAX_VALUES: u64 = 1 << 21;

struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u64> {
        let mut value = 0;
        for place in 0..count {
            let byte = self.bytes.get((self.position / 8) as usize)?;
            value |= u64::from(byte >> (self.position % 8) & 1) << place;
            self.position += 1;
        }
        Some(value)
    }
}

pub fn check(header: &[u8]) -> Option<()> {
    let (mut bits, mut room) = (Bits { bytes: header.get(7..)?, position: 0 }, MAX_VALUES);
    for _ in 0..=bits.take(8)? {
        let (_sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        room = room.checked_sub(entries * dimensions.max(1))?;
        skip_lengths(&mut bits, entries)?;
        let values = match bits.take(4)? {
            0 => continue,
            _ if dimensions == 0 => return None,
            1 => (1..)
                .take_while(|root: &u64| root.saturating_pow(dimensions as u32) <= entries)
                .last()
                .unwrap_or(0),
            _ => entries * dimensions,
        };
        // The least value and the step come first, and one flag after.
        bits.position += 64;
        let width = bits.take(4)? + 1;
        bits.position += 1 + values * width;
    }
    Some(())
}

fn skip_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let is_ordered = bits.take(1)? == 1;
    if is_ordered {
        let (mut length, mut left) = (bits.take(5)?, entries);
        while left > 0 {
            left = left.checked_sub(bits.take(left.ilog2() + 1)?).filter(|_| length < 32)?;
            length += 1;
        }
        return Some(());
    }
    let is_sparse = bits.take(1)? == 1;
    for _ in 0..entries {
        if !is_sparse || bits.take(1)? == 1 {
            bits.take(5)?;
        }
    }
    Some(())
}

#[test]
fn a_book_that_would_take_gigabytes_is_refused() {
    // One ordered book, whose entries all have one length, with no table of values.
    let header = |dimensions: u8| {
        [b"\x05vorbis\0BCV", &[0, dimensions, 0, 0x10, 0, 0b1_0111, 0, 0b100, 0][..]].concat()
    };
    assert_eq!([1, 255].map(|dimensions| check(&header(dimensions))), [Some(()), None]);
}
