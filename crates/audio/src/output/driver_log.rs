//! Keeps the sound driver off the terminal. With no card, ALSA prints 16 lines at each try.

/// For this thread.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn silence() {
    use std::ffi::{c_char, c_int, c_void};

    type Text = *const c_char;
    /// File, line, function, error, format, and a `va_list`.
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);

    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_local(handler: Option<Handler>) -> Option<Handler>;
    }

    extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}
    // SAFETY: this stores a thread-local pointer to a function that reads no argument.
    unsafe { snd_lib_error_set_local(Some(ignore)) };
}

#[cfg(not(target_os = "linux"))]
pub(super) fn silence() {}
