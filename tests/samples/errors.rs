//! Each file under `tests/errors` holds faulty programs between lines of `---`.
//! Its snapshot shows each beside what its author reads.

use std::path::{Path, PathBuf};

use libtest_mimic::Trial;

use crate::support::{Workspace, files, marked, read};

pub fn trials() -> Vec<Trial> {
    let trial = |path: PathBuf| {
        let topic = path.file_stem().unwrap().to_str().unwrap().to_owned();
        Trial::test(format!("explains::tests/errors/{topic}.txt"), move || {
            check(&topic, &path);
            Ok(())
        })
    };
    files("tests/errors", "txt")
        .into_iter()
        .map(trial)
        .collect()
}

fn check(topic: &str, path: &Path) {
    let page: String = read(path)
        .split("\n---\n")
        .map(beside_its_message)
        .collect();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../errors");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(topic, page));
}

fn beside_its_message(program: &str) -> String {
    let workspace = Workspace::with(program);
    let mut said = workspace.algo("check essai.algo", "");
    if said.err.is_empty() {
        said = workspace.algo("essai.algo --seed 1", marked(program, "//<"));
    }
    assert!(
        said.err.contains("essai.algo:"),
        "nothing is said of:\n{program}"
    );
    let code = said.code.unwrap();
    format!(
        "{}\n━━━ code {code}\n{}{}\n",
        program.trim_end(),
        said.out,
        said.err
    )
}
