//! The system's legacy encoding.

/// What programs that do not use UTF-8 write in on this system.
#[cfg(windows)]
pub(crate) fn system_code_page() -> &'static encoding_rs::Encoding {
    // SAFETY: the call takes nothing.
    match unsafe { windows_sys::Win32::Globalization::GetACP() } {
        932 => encoding_rs::SHIFT_JIS,
        949 => encoding_rs::EUC_KR,
        950 => encoding_rs::BIG5,
        page => encoding_rs::Encoding::for_label(format!("windows-{page}").as_bytes()).unwrap_or(encoding_rs::GBK),
    }
}

/// Only Windows has code pages, and GBK is the likeliest one for a xiangqi program from there.
#[cfg(not(windows))]
pub(crate) fn system_code_page() -> &'static encoding_rs::Encoding {
    encoding_rs::GBK
}
