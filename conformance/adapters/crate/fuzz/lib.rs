//! The 0.7.1 adapter as a static library, for `wirecheck::fuzz` to call in-process.

use std::cell::RefCell;
use std::ffi::{CStr, c_char};

thread_local! {
    static REPLY: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Answers one request line (no LF) with one reply line (no LF). The reply stays valid until the
/// next call.
///
/// # Safety
///
/// `request` must point to a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wirecheck_answer(request: *const c_char) -> *const c_char {
    // SAFETY: the caller guarantees the terminator.
    let request = unsafe { CStr::from_ptr(request) }.to_string_lossy();
    REPLY.with_borrow_mut(|reply| {
        crate_0_7_1::protocol::answer(&request, reply);
        reply.push('\0');
        reply.as_ptr().cast()
    })
}
