//! Which blocks take part in a phase.

use alloc::{vec, vec::Vec};

use fearless_simd::{prelude::*, u32x8};

use super::blocks::Block;

/// For each byte, the places of its set bits, and how many they are.
static PLACES: ([[u32; 8]; 256], [u8; 256]) = {
    let (mut places, mut counts, mut at) = ([[0; 8]; 256], [0; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            places[byte][counts[byte] as usize] = bit as u32;
            counts[byte] += 1;
        }
        at += 1;
    }
    (places, counts)
};

/// Lists of blocks. They have room to be written past their end, which spares a branch.
pub(super) struct Roll {
    /// The blocks of this phase: those that hold the front, then those that it enters.
    pub(super) awake: Vec<u32>,
    /// The blocks that will hold the front in the next phase.
    pub(super) next: Vec<u32>,
    /// Eight times a calling block, plus which neighbour it calls.
    pub(super) calls: Vec<u32>,
    /// The last phase for which each block was woken.
    pub(super) woken: Vec<u16>,
}

impl Roll {
    pub(super) fn new(blocks: usize) -> Self {
        let (awake, calls) = (vec![0; blocks + 1], vec![0; 8 * (blocks + 1)]);
        Self { next: awake.clone(), awake, calls, woken: vec![0; blocks] }
    }

    /// Adds those that the first `calls` name to the `count` that are awake, and returns how many are.
    #[inline(always)]
    pub(super) fn wake(
        &mut self,
        blocks: &[Block],
        calls: usize,
        mut count: usize,
        phase: u16,
    ) -> usize {
        let (awake, woken) = (&mut self.awake[..], &mut self.woken[..]);
        for &call in &self.calls[..calls] {
            let block = blocks[call as usize / 8].around[call as usize % 8];
            awake[count] = block;
            count += usize::from(core::mem::replace(&mut woken[block as usize], phase) != phase);
        }
        count
    }
}

/// Lists a call from `block` to each of its `neighbours`, and returns how many they are.
#[inline(always)]
pub(super) fn call<S: Simd>(simd: S, block: u32, neighbours: u8, calls: &mut [u32]) -> usize {
    let (places, counts) = &PLACES;
    let places = u32x8::load_array_ref(simd, &places[usize::from(neighbours)]);
    (places + 8 * block).store_slice(&mut calls[..8]);
    counts[usize::from(neighbours)].into()
}
