//! A text that is written anew from a tree, with the comments and blank lines of its
//! source put back.

use crate::source::{SourceFile, Span};

pub struct Listing<'a> {
    pub depth: usize,
    /// How many lines of code have been written.
    pub code_lines: usize,
    file: &'a SourceFile,
    /// Those still to be written.
    comments: &'a [Span],
    /// Turns a comment of the source into one of the new text.
    translate: fn(&str) -> String,
    unit: &'static str,
    text: String,
    /// The source line of the last line written, while a comment may still go after it.
    open_line: Option<usize>,
    /// The source line of the last thing written.
    last_line: usize,
}

impl<'a> Listing<'a> {
    pub fn new(
        file: &'a SourceFile,
        comments: &'a [Span],
        unit: &'static str,
        translate: fn(&str) -> String,
    ) -> Self {
        Listing {
            depth: 0,
            code_lines: 0,
            file,
            comments,
            translate,
            unit,
            text: String::new(),
            open_line: None,
            last_line: 0,
        }
    }

    pub fn file(&self) -> &'a SourceFile {
        self.file
    }

    /// The comments that open the file, if a blank line parts them from the rest.
    /// A shebang is left out.
    pub fn heading(&mut self) -> String {
        let file = self.file;
        self.comments = &self.comments[usize::from(file.text.starts_with("#!"))..];
        let end = file.span(0, file.text.find("\n\n").unwrap_or(0)).end;
        let mut read = file.base
            + if file.text.starts_with("#!") {
                file.line_span(1).end - file.base
            } else {
                0
            };
        let is_blank = |start, end| {
            file.slice(Span {
                start,
                end: u32::max(start, end),
            })
            .trim()
            .is_empty()
        };
        let leading = self.comments.iter().take_while(|comment| {
            comment.end <= end
                && is_blank(read, comment.start)
                    .then(|| read = comment.end)
                    .is_some()
        });
        if leading.count() > 0 && is_blank(read, end) {
            self.comments_while(|comment| comment.end <= end);
        }
        self.take(Some(Span::default()))
    }

    /// A line that stands for this part of the source.
    pub fn line_for(&mut self, span: Span, code: &str) {
        self.comments_before(span);
        if self.file.holds(span) {
            self.keep_gap(span);
        }
        self.line(code);
        self.follow(span);
    }

    /// A line that has no place of its own in the source.
    pub fn line(&mut self, code: &str) {
        for line in code.lines() {
            self.code_lines += 1;
            self.text
                .extend([&self.unit.repeat(self.depth), line, "\n"]);
        }
    }

    /// Lets a comment that follows this part of the source follow the last line written.
    pub fn follow(&mut self, span: Span) {
        self.open_line = self.file.holds(span).then(|| self.file.line(span.end));
        self.last_line = self.open_line.unwrap_or(self.last_line);
    }

    pub fn comments_before(&mut self, span: Span) {
        if self.file.holds(span) {
            self.comments_while(|comment| comment.start < span.start);
        }
    }

    /// Those that end a body: they come before `end`, and stand deeper than the header.
    pub fn comments_inside(&mut self, header: Span, end: Span) {
        if self.file.holds(header) {
            let (file, last) = (self.file, self.open_line);
            let margin = file.indentation(file.line(header.start));
            let is_inside = |line| Some(line) == last || file.indentation(line) > margin;
            self.comments_while(|comment| {
                comment.start < end.start && is_inside(file.line(comment.start))
            });
        }
    }

    /// What has been written since the last call, with the comment that ends its last line.
    pub fn take(&mut self, next: Option<Span>) -> String {
        self.end_line(next);
        std::mem::take(&mut self.text)
    }

    /// Adds to the last line the comment that ends it in the source, unless `next` comes between.
    pub fn end_line(&mut self, next: Option<Span>) {
        let (file, last) = (self.file, self.open_line);
        let comes_first = |comment: Span| next.is_none_or(|next| comment.start < next.start);
        self.comments_while(|comment| {
            Some(file.line(comment.start)) == last && comes_first(comment)
        });
        self.open_line = None;
    }

    /// What has been written since the last `take`, and every comment that is left.
    pub fn rest(&mut self) -> String {
        self.comments_while(|_| true);
        std::mem::take(&mut self.text)
    }

    fn comments_while(&mut self, test: impl Fn(Span) -> bool) {
        while let Some((&comment, rest)) = self
            .comments
            .split_first()
            .filter(|(first, _)| test(**first))
        {
            self.comments = rest;
            let text = (self.translate)(self.file.slice(comment).trim_end());
            if self.open_line.take() == Some(self.file.line(comment.start))
                && self.text.pop().is_some()
            {
                self.text += "  ";
            } else {
                self.keep_gap(comment);
                self.text += &self.unit.repeat(self.depth);
            }
            self.text.extend([&text, "\n"]);
        }
    }

    fn keep_gap(&mut self, span: Span) {
        let line = self.file.line(span.start);
        let follows_blank = line > 1
            && self
                .file
                .slice(self.file.line_span(line - 1))
                .trim()
                .is_empty();
        if follows_blank && (1..line).contains(&self.last_line) {
            self.text.push('\n');
        }
        self.last_line = line;
    }
}
