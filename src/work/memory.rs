//! Hints for tables that are far larger than the processor's caches. They change no result.

#![cfg_attr(any(target_arch = "x86_64", target_os = "linux"), expect(unsafe_code))]

/// An empty vector with room for so many, in large pages if the system has them, which makes reads
/// from all over it quicker. `None` if there is no memory for it.
pub fn room_for<T>(count: usize) -> Option<Vec<T>> {
    let mut room = Vec::<T>::new();
    room.try_reserve_exact(count).ok()?;
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let start = room.as_mut_ptr().cast::<libc::c_void>();
        let skipped = start.addr().next_multiple_of(LARGE_PAGE) - start.addr();
        let length = (count * size_of::<T>()).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        // SAFETY: this advice changes no contents, and the pages are the vector's own.
        unsafe { libc::madvise(start.wrapping_byte_add(skipped), length, libc::MADV_HUGEPAGE) };
    }
    Some(room)
}

/// Begins to fetch an item that will soon be read.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, which takes any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0)
    }
}
