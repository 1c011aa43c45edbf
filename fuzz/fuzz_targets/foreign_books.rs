#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hanxin::fuzzing::foreign_books(data));
