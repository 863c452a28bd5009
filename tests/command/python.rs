//! `algo export python`, against CPython itself.

use crate::support::{Desk, Sample, samples, talk};

/// `None` if the program is not one to compare; else whether it exports. It panics on a difference.
pub fn check_sample(sample: &Sample) -> Option<bool> {
    let ours = sample.run();
    let is_plain = sample.input.lines().all(|line| {
        !line.contains(',') && line.split_once(' ').is_none_or(|(first, _)| first.parse::<f64>().is_err())
    });
    // No draw has this value, so any draw of an integer fails.
    let draws = || sample.desk.algo("essai.algo --seed 2 --draws -987654321", &sample.input).out != ours.out;
    if ours.code != Some(0) || !ours.err.is_empty() || !is_plain || draws() {
        return None;
    }
    let exported = sample.desk.algo("export python essai.algo -o essai.py", "");
    if exported.code != Some(0) {
        exported.fails(2, "ne peut pas être traduit");
        return Some(false);
    }
    let theirs = talk(sample.desk.command("python3").arg("essai.py"), &sample.input);
    assert_eq!((theirs.err.as_str(), theirs.out), ("", ours.out), "{}", sample.name);
    Some(true)
}

pub fn check_all(samples: impl Iterator<Item = Sample>, at_least: usize) {
    let results: Vec<bool> = samples.filter_map(|sample| check_sample(&sample)).collect();
    let exported = results.iter().filter(|exports| **exports).count();
    println!("{exported} of {} programs export", results.len());
    assert!(results.len() >= at_least && exported * 100 >= results.len() * 95);
}

#[test]
fn cpython_prints_what_algo_prints() {
    check_all(samples(), 55);
}

#[test]
fn it_reads_as_a_teacher_would_write_it() {
    let program = "Type P = enregistrement x : entier fin\n// Le double.\nfonction f(n : entier) : entier retourner 2 * n fin fonction\n\
        entier n\nlire n // au clavier\npour i de 1 à n faire écrire \"f : \", f(i) fpour\npour j de 1 à n faire fpour\nécrire j";
    insta::assert_snapshot!(Desk::with(program).algo("export python essai.algo", "").clean());
}

#[test]
fn what_cannot_be_translated_is_refused_with_its_place() {
    let desk = Desk::with("p : ^entier\nnouveau(p)\nécrire p");
    desk.algo("export python essai.algo -o sortie.py", "").fails(2, "essai.algo:3:8");
    assert!(!desk.path("sortie.py").exists());
    desk.algo("export svg essai.algo -o essai.algo", "").fails(2, "le programme lui-même");
}

#[test]
fn texts_and_comments_stay_text() {
    let program =
        "// coding: rot13\n/* a\nprint(1) */\nécrire \"\\\"); print({1}) #\\\\\", 1 & \"'''\" // \\";
    let sample = Sample { name: program.to_owned(), desk: Desk::with(program), input: String::new() };
    assert_eq!(check_sample(&sample), Some(true));
}
