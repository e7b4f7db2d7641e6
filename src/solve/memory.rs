//! Zeroed memory for values. Unlike a plain `Vec` it can fail politely, and can ask for large pages.

use std::slice;
use std::sync::atomic::AtomicU16;

use indicatif::HumanBytes;

use crate::error::{Error, Result};

#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Pages = Vec<i32>;

pub struct Memory(Pages);

impl Memory {
    pub fn new(numbers: usize) -> Result<Self> {
        let bytes = numbers.saturating_mul(size_of::<i32>());
        #[cfg(not(target_family = "wasm"))]
        let pages = Pages::map_anon(bytes).ok();
        #[cfg(target_family = "wasm")]
        let pages = bytemuck::try_zeroed_vec(numbers).ok();
        let pages = pages.ok_or_else(|| {
            Error::Failed(format!("cannot get {} of memory", HumanBytes(bytes as u64)))
        })?;
        // Only a hint: without large pages all is the same, but slower.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages))
    }

    pub fn numbers(&mut self) -> &mut [i32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// Numbers that start at 0, and that all threads may read and write.
pub struct SharedMemory {
    /// Never touched again, so that `numbers` is the only way to it.
    _memory: Memory,
    numbers: &'static [AtomicU16],
}

impl SharedMemory {
    pub fn new(count: usize) -> Result<Self> {
        let mut memory = Memory::new(count.div_ceil(2))?;
        // SAFETY: the pages are zeroed and aligned. They stay where they are for as long as `self`
        // lives, and `numbers` is lent out for no longer.
        let numbers = unsafe { slice::from_raw_parts(memory.numbers().as_mut_ptr().cast(), count) };
        Ok(Self { _memory: memory, numbers })
    }

    pub fn numbers(&self) -> &[AtomicU16] {
        self.numbers
    }
}

impl AsRef<[u8]> for Memory {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}
