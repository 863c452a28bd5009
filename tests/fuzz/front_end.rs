//! Reads, checks and explains any text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let diagnostics = match allumette::Program::compile("essai", text) {
        Ok(program) => program.warnings(),
        Err(errors) => errors,
    };
    for diagnostic in diagnostics {
        assert!(diagnostic.to_string().contains("essai:"));
    }
});
