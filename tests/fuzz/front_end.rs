//! Reads, checks and explains any text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let diagnostics = allumette::Program::compile("essai", text).map_or_else(|errors| errors, |program| program.warnings());
    assert!(diagnostics.iter().all(|diagnostic| diagnostic.to_string().contains("essai:")));
});
