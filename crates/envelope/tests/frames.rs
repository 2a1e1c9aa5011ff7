//! Each kind of damage gets its own name.

use envelope::{Error, FirstFrame, Format};
use proptest::prelude::*;

const SIGNATURE: &[u8] = b"kind\n";
const FORMAT: Format = Format::new(SIGNATURE, 2);

#[test]
fn the_frame_is_laid_out_as_the_readme_says() {
    let head = b"kind\n\x02\x03\0\0\0\0\0\0\0";
    let head_sum = crc32fast::hash(head).to_le_bytes();
    assert_eq!(FORMAT.seal(b"abc"), [&head[..], &head_sum, b"abc", b"\xc2\x41\x24\x35"].concat());
}

#[test]
fn earlier_versions_open_and_later_ones_do_not() {
    let earlier = Format::new(SIGNATURE, 1).seal(b"abc");
    assert_eq!(FORMAT.open(&earlier).map(|opened| opened.version), Ok(1));
    assert_eq!(FORMAT.open(b"kind\n\x03 in any frame"), Err(Error::Newer(3)));
    assert_eq!(FORMAT.open(&Format::new(b"other", 2).seal(b"abc")), Err(Error::Foreign));
    assert_eq!(FORMAT.open(b""), Err(Error::Foreign));
}

#[test]
fn first_frames_open() {
    let bare = b"kind\n\x01abc";
    let summed = [&bare[..], &crc32fast::hash(bare).to_le_bytes()].concat();
    let body = |frame, bytes| FORMAT.with_first(frame).open(bytes).map(|opened| opened.body);
    assert_eq!(body(FirstFrame::Bare, bare), Ok(&b"abc"[..]));
    assert_eq!(body(FirstFrame::Summed, &summed), Ok(&b"abc"[..]));
    assert_eq!(body(FirstFrame::Summed, &summed[..12]), Err(Error::CutShortOrAltered));
    assert_eq!(body(FirstFrame::Summed, bare), Err(Error::CutShort));
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn every_cut_and_every_change_is_named(body: Vec<u8>, flip in 1..=u8::MAX) {
        let bytes = FORMAT.seal(&body);
        prop_assert_eq!(FORMAT.open(&bytes).map(|opened| opened.body), Ok(&body[..]));
        for end in 1..bytes.len() {
            prop_assert_eq!(FORMAT.open(&bytes[..end]), Err(Error::CutShort));
        }
        for at in SIGNATURE.len() + 1..bytes.len() {
            let mut altered = bytes.clone();
            altered[at] ^= flip;
            prop_assert_eq!(FORMAT.open(&altered), Err(Error::Altered));
        }
        let longer = [&bytes[..], &[flip]].concat();
        prop_assert_eq!(FORMAT.open(&longer), Err(Error::Altered));
    }
}
