//! Freeciv's network protocol: whatever is read from a stream is passed on unchanged.
#![no_main]

// The module is private to its crate, and stands alone.
#[allow(dead_code, reason = "only what reads is fuzzed")]
#[path = "../../crates/freeciv/src/live/wire.rs"]
mod wire;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use wire::{Packet, Packets, TaskFields};

fn read_all(stream: &[u8]) -> Vec<Packet> {
    let mut packets = Packets::new(stream);
    std::iter::from_fn(|| packets.read().ok()).take(10_000).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (packets, mut plain, mut task) = (read_all(bytes), Vec::new(), TaskFields::default());
    for packet in &packets {
        _ = (
            packet.user(),
            packet.verdict(),
            [2, 4].map(|city_width| task.update(&packet.body, city_width)),
        );
        packet.write_to(&mut plain);
    }
    assert_eq!(read_all(&plain), packets);

    // Chance alone would hardly make a chunk that unpacks.
    let jumbo = |content: &[u8]| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(content).unwrap();
        let chunk = packer.finish().unwrap();
        [&[255, 255], &(6 + chunk.len() as u32).to_be_bytes()[..], &chunk].concat()
    };
    assert_eq!(read_all(&jumbo(&plain)), packets);
    read_all(&jumbo(bytes));
});
