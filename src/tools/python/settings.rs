//! The lines at the top of an export that make CPython's limits and streams like ours.

use super::Translator;

impl Translator<'_> {
    pub fn settings(&mut self) -> String {
        let mut lines = String::new();
        if self.style.is_recursive {
            lines += &format!(
                "{}({})\n",
                self.need("sys.setrecursionlimit"),
                crate::limits::CALL_DEPTH + 100
            );
        }
        if self.style.is_recursive && self.style.names_thousands {
            lines += &self.large_stack();
        }
        lines += &self.encodings();
        if self.growth.has_huge_integers {
            let lift = self.need("sys.set_int_max_str_digits");
            lines += &format!("if hasattr(sys, \"set_int_max_str_digits\"):\n    {lift}(0)\n");
        }
        lines
    }

    /// Before 3.11, each call takes some of CPython's own stack, and only a new thread can have a
    /// larger one. Windows gives a thread less than 256 MB.
    fn large_stack(&mut self) -> String {
        let [size, pool, run] = [
            "threading.stack_size",
            "ThreadPoolExecutor",
            "runpy.run_path",
        ]
        .map(|name| self.need(name));
        format!(
            "if sys.version_info < (3, 11) and __name__ == \"__main__\":
    # Le programme repart avec une pile assez grande pour des milliers d'appels.
    {size}(250 << 20)
    {pool}().submit({run}, __file__).result()
    sys.exit()\n"
        )
    }

    /// On Windows, a stream that is redirected is otherwise in Windows-1252. Those of a school's
    /// editor, such as IDLE, cannot be changed and need not be.
    fn encodings(&mut self) -> String {
        const OR_WINDOWS_1252: &str =
            r#"lambda e: (e.object[e.start : e.end].decode("cp1252", "replace"), e.end)"#;
        let (mut lines, mut streams) = (String::new(), Vec::new());
        if self.style.reads_texts {
            lines += &format!(
                "    {}(\"windows\", {OR_WINDOWS_1252})\n",
                self.need("codecs.register_error")
            );
            streams.push((
                "sys.stdin",
                r#"encoding="utf-8-sig", errors="windows", newline=None"#,
            ));
        } else if self.style.reads_input {
            streams.push(("sys.stdin", r#"encoding="utf-8-sig""#));
        }
        if self.style.writes_accents {
            streams.push(("sys.stdout", r#"encoding="utf-8""#));
        }
        let mut tests = Vec::new();
        for (stream, options) in streams {
            tests.push(format!("hasattr({}, \"reconfigure\")", self.need(stream)));
            lines += &format!("    {stream}.reconfigure({options})\n");
        }
        if tests.is_empty() {
            lines
        } else {
            format!("if {}:\n{lines}", tests.join(" and "))
        }
    }
}
