//! Large allocations, and prefetching from them.

use std::io;

pub(crate) const CACHE_LINE: usize = 64;

/// Zeroed bytes that start on a cache line. The system gives them memory page by page, on first use.
#[cfg(not(target_family = "wasm"))]
pub(crate) struct Pages(memmap2::MmapMut);

#[cfg(target_family = "wasm")]
pub(crate) struct Pages(Box<[CacheLine]>);

#[cfg(target_family = "wasm")]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; CACHE_LINE]);

impl Pages {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn new(bytes: usize) -> io::Result<Pages> {
        let memory = memmap2::MmapMut::map_anon(bytes)?;
        // Huge pages spare most TLB misses, and nothing depends on them.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Pages(memory))
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn new(bytes: usize) -> io::Result<Pages> {
        let lines = bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<CacheLine>()));
        lines.map(Pages).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0[..])
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0[..])
    }
}

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address: *const T = value;
    // SAFETY: a prefetch changes nothing, and every x86-64 processor has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    // SAFETY: a prefetch changes nothing.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
