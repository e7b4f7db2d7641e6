//! Zeroed memory for values. Unlike a plain `Vec` it can fail politely, and can ask for large pages.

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

impl AsRef<[u8]> for Memory {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}
