//! Statuses and messages. No panic gets past `guard`.

use std::any::Any;
use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use crate::values::c_text;

/// All went well.
pub const SW_OK: c_int = 0;
/// An argument is null, or names nothing.
pub const SW_BAD_ARGUMENT: c_int = 1;
/// The header is newer than the library.
pub const SW_BAD_VERSION: c_int = 2;
/// The mod cannot be opened.
pub const SW_CANNOT_LOAD: c_int = 3;
/// The world lacks a callback, or one has answered with something that cannot be.
pub const SW_BAD_WORLD: c_int = 4;
/// The spell cannot be cast.
pub const SW_NOT_CASTABLE: c_int = 5;
/// One of the mod's scripts failed.
pub const SW_SCRIPT_FAILED: c_int = 6;
/// A fault in the library. Nothing was changed, and it can be used further.
pub const SW_INTERNAL_ERROR: c_int = 7;

/// What went wrong. A function that returns a status sets `*error` to one of these, or to null if
/// all went well. Pass null as `error` to do without.
pub struct SwError {
    status: c_int,
    message: CString,
}

pub(crate) type Fallible<T = ()> = Result<T, SwError>;

impl SwError {
    pub(crate) fn new(status: c_int, message: impl ToString) -> Self {
        Self {
            status,
            message: c_text(&message.to_string()),
        }
    }

    fn of_panic(panic: &(dyn Any + Send)) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied());
        Self::new(
            SW_INTERNAL_ERROR,
            format!("a fault in spellwright: {}", text.unwrap_or("unknown")),
        )
    }
}

/// The error in words. They last until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn sw_error_message(error: Option<&SwError>) -> *const c_char {
    error.map_or(c"".as_ptr(), |it| it.message.as_ptr())
}

/// Frees an error, unless it is null.
#[unsafe(no_mangle)]
pub extern "C" fn sw_error_free(error: Option<Box<SwError>>) {
    drop(error);
}

/// An argument that must not be null.
pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Fallible<T> {
    argument.ok_or_else(|| SwError::new(SW_BAD_ARGUMENT, format!("`{name}` is null")))
}

/// Where a function puts a result. Unlike a reference, it may point at memory that is not set yet.
pub(crate) struct Out<T>(ptr::NonNull<T>);

impl<T> Out<T> {
    /// The pointer is null, or can be written while this lives.
    pub unsafe fn at(pointer: *mut T) -> Option<Self> {
        ptr::NonNull::new(pointer).map(Self)
    }

    pub fn set(&self, value: T) {
        // SAFETY: `at` was promised that it can be written.
        unsafe { self.0.write(value) }
    }
}

/// Runs the body of an exported function. `error` is null or can be written.
pub(crate) unsafe fn guard(error: *mut *mut SwError, body: impl FnOnce() -> Fallible) -> c_int {
    // The rules do not change while they are asked, so a panic leaves nothing half done.
    let outcome = catch_unwind(AssertUnwindSafe(body));
    let failure = outcome
        .unwrap_or_else(|panic| Err(SwError::of_panic(&*panic)))
        .err();
    let status = failure.as_ref().map_or(SW_OK, |it| it.status);
    // SAFETY: this function's own condition.
    if let Some(error) = unsafe { Out::at(error) } {
        error.set(failure.map_or(ptr::null_mut(), |it| Box::into_raw(Box::new(it))));
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let mut error = ptr::null_mut();
        // SAFETY: `error` can be written, and then holds a box.
        let (status, error) = unsafe {
            let status = guard(&raw mut error, || panic!("out of {}", "ink"));
            (status, Box::from_raw(error))
        };
        assert_eq!(status, SW_INTERNAL_ERROR);
        assert_eq!(
            error.message.as_c_str(),
            c"a fault in spellwright: out of ink"
        );
    }
}
