//! The stack of open files, from which tokens are read and their directives carried out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::conditional::Conditional;
use super::lexeme::{Lexeme, shown};
use super::lexer::Lexer;
use super::search::{Found, Header, Place, Start};
use super::{Options, Preprocessor, SkippedHeader, TokenKind, headers, limits};
use crate::codes::preprocess as codes;
use crate::source::{FileId, MOST_BYTES, Span, Unit};

#[derive(Default)]
pub struct Reader {
    pub file: OpenFile,
    includers: Vec<OpenFile>,
    /// What is still to be read before the main file, last first.
    prelude: Vec<Prelude>,
    files_read: usize,
    pub bytes_read: usize,
    /// Whether the end of the main file has been reached.
    pub is_finished: bool,
}

#[derive(Default)]
pub struct OpenFile {
    pub lexer: Lexer,
    pub id: Option<FileId>,
    pub place: Place,
    /// The offset of the file's first token, which is where an include guard starts.
    pub first_token: u32,
    pub conditionals: Vec<Conditional>,
}

enum Prelude {
    Predefined(String),
    Directive(String),
    Include(PathBuf),
}

impl Reader {
    pub fn here(&self) -> Span {
        self.file.lexer.here()
    }

    pub fn depth(&self) -> usize {
        self.includers.len()
    }

    /// Gives up all the input that is left.
    pub fn close(&mut self) {
        self.file = OpenFile::default();
        self.includers.clear();
        self.prelude.clear();
    }
}

impl Preprocessor {
    pub(super) fn open_main_file(
        &mut self,
        unit: &mut Unit,
        options: &Options,
        path: &Path,
        text: Arc<[u8]>,
        is_system: bool,
        predefined: String,
    ) {
        let mut place = self.search.add_main_file(path, text.clone());
        place.is_system = is_system;
        let includes = options.forced_includes.iter().cloned().map(Prelude::Include);
        let macros = options.macros.iter().map(|option| Prelude::Directive(option.directive()));
        let predefined = [Prelude::Predefined(predefined)];
        self.reader.prelude = predefined.into_iter().chain(macros).chain(includes).rev().collect();
        self.open(unit, path.to_owned(), text, place, None);
        self.reader.includers.clear();
        self.open_prelude(unit);
    }

    /// The next token of the open file, or `None` after a line's end or a directive.
    #[inline(always)]
    pub(super) fn read(&mut self, unit: &mut Unit) -> Option<Lexeme> {
        let lexer = &mut self.reader.file.lexer;
        let starts_line = lexer.starts_line;
        let lexeme = lexer.next(&mut unit.names);
        match lexeme.kind {
            TokenKind::End if lexer.next_line() => None,
            TokenKind::End => self.end_file(unit).then_some(lexeme),
            TokenKind::Hash if starts_line => {
                self.directive(unit, lexeme);
                None
            }
            _ => Some(lexeme),
        }
    }

    /// Goes back to the including file. Says whether this is the end of all the input instead.
    #[inline(never)]
    pub(super) fn end_file(&mut self, unit: &mut Unit) -> bool {
        if let Some(span) = self.reader.file.lexer.open_comment {
            self.stop(
                unit,
                codes::UNTERMINATED_COMMENT.at(span, "this comment has no closing `*/`"),
            );
        }
        self.check_conditionals_are_closed(unit);
        let Some(includer) = self.reader.includers.pop() else {
            self.reader.is_finished = true;
            return true;
        };
        self.reader.file = includer;
        self.open_prelude(unit);
        false
    }

    fn open_prelude(&mut self, unit: &mut Unit) {
        while self.reader.includers.is_empty()
            && let Some(prelude) = self.reader.prelude.pop()
        {
            let (name, text, place) = match prelude {
                Prelude::Predefined(text) => ("<built-in>", text, Place::SYSTEM),
                Prelude::Directive(text) => ("<command line>", text, Place::default()),
                Prelude::Include(path) => {
                    self.include(unit, &path, Start::WorkingFolder, Span::NONE);
                    continue;
                }
            };
            self.open(unit, name.into(), text.as_bytes().into(), place, None);
        }
    }

    /// Starts to read the header `name`, unless reading it again would have no effect.
    pub(super) fn include(&mut self, unit: &mut Unit, name: &Path, start: Start, span: Span) {
        match self.search.find(name, start, self.reader.file.place) {
            Ok(Some(Found { header, place })) => {
                let is_guarded = self.search[header].guard.and_then(|name| self.macros.find(name));
                if is_guarded.is_none() && !self.search.is_read_once(header) {
                    let Header { path, text, .. } = &self.search[header];
                    self.open(unit, path.clone(), text.clone(), place, Some(span));
                }
            }
            Ok(None) if self.standard.is_cxx && !matches!(start, Start::WorkingFolder) => {
                self.skip_header(name, start, span)
            }
            Ok(None) => {
                let diagnostic = codes::INCLUDE_NOT_FOUND
                    .at(span, format!("cannot find `{}`", shown_path(name)));
                self.stop(unit, diagnostic.note("`-I FOLDER` adds a folder to search"));
            }
            Err(error) => {
                let message = format!("cannot read `{}`: {error}", shown_path(name));
                self.stop(unit, codes::UNREADABLE_FILE.at(span, message));
            }
        }
    }

    /// Whether there is a header `name`, even one that cannot be read.
    pub(super) fn header_exists(&mut self, name: &Path, start: Start) -> bool {
        !matches!(self.search.find(name, start, self.reader.file.place), Ok(None))
    }

    fn skip_header(&mut self, name: &Path, start: Start, span: Span) {
        let name = shown_path(name);
        let is_standard = headers::is_standard(&name);
        let is_quoted = matches!(start, Start::BesideIncluder);
        self.skipped.push(SkippedHeader { name, span, is_standard, is_quoted });
    }

    fn open(
        &mut self,
        unit: &mut Unit,
        path: PathBuf,
        text: Arc<[u8]>,
        place: Place,
        from: Option<Span>,
    ) {
        if self.stopped {
            return;
        }
        let span = from.unwrap_or_default();
        if let Some(problem) = encoding_problem(&text) {
            let message = format!("`{}` {problem}", shown_path(&path));
            return self.stop(unit, codes::UNREADABLE_FILE.at(span, message));
        }
        self.reader.files_read += 1;
        self.reader.bytes_read += text.len();
        if self.reader.depth() >= limits::INCLUDE_DEPTH {
            return self.refuse(unit, span, "nested includes", limits::INCLUDE_DEPTH);
        }
        if self.reader.files_read > limits::FILES {
            return self.refuse(unit, span, "includes", limits::FILES);
        }
        let has_trigraphs = !self.standard.gnu
            && self.standard.year < if self.standard.is_cxx { 2017 } else { 2023 };
        let text = if has_trigraphs { replace_trigraphs(text) } else { text };
        let start = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let id = unit.sources.add_file(path, text, from, place.is_system);
        let Some(id) = id.filter(|_| self.reader.bytes_read <= MOST_BYTES) else {
            return self.refuse(unit, span, "bytes of source", MOST_BYTES);
        };
        let mut lexer = self.lexer(unit, id, start);
        lexer.skip_blank_lines();
        let first_token = lexer.here().start;
        let file = OpenFile { lexer, id: Some(id), place, first_token, conditionals: Vec::new() };
        self.reader.includers.push(std::mem::replace(&mut self.reader.file, file));
    }

    /// A lexer at index `at` of a file.
    pub(super) fn lexer(&self, unit: &Unit, file: FileId, at: usize) -> Lexer {
        let file = unit.sources.file(file);
        Lexer::new(file.text.clone(), file.start, at, self.standard.dialect())
    }

    /// Makes the rest of the open file a system header, by entering it in the source map again.
    pub(super) fn become_system_header(&mut self, unit: &mut Unit) {
        let is_header = self.reader.depth() > 0;
        let open = &mut self.reader.file;
        let Some(id) = open.id.filter(|_| is_header && !open.place.is_system) else { return };
        let file = unit.sources.file(id);
        let (path, text, from) = (file.path.clone(), file.text.clone(), file.included_from);
        if let Some(id) = unit.sources.add_file(path, text, from, true) {
            open.lexer = open.lexer.rebased(unit.sources.file(id).start);
            (open.id, open.place.is_system) = (Some(id), true);
        }
    }
}

fn shown_path(path: &Path) -> String {
    shown(path.as_os_str().as_encoded_bytes())
}

/// Why `text` cannot be source code, judging by its start.
fn encoding_problem(text: &[u8]) -> Option<&'static str> {
    let head = &text[..text.len().min(1024)];
    let has = |byte| memchr::memchr(byte, head).is_some();
    match head {
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, ..] => Some("is saved as UTF-16; save it as UTF-8"),
        _ if has(0) => Some("is a binary file, not source code"),
        _ if has(b'\r') && !text.contains(&b'\n') => {
            Some("ends its lines with CR alone; save it with LF or CRLF")
        }
        _ => None,
    }
}

fn replace_trigraphs(text: Arc<[u8]>) -> Arc<[u8]> {
    let (mut replaced, mut copied) = (Vec::new(), 0);
    for at in memchr::memchr_iter(b'?', &text) {
        if let [b'?', b'?', last, ..] = text[at..]
            && let Some(index) = memchr::memchr(last, b"=(/)'<!>-")
        {
            replaced.extend_from_slice(&text[copied..at]);
            replaced.push(b"#[\\]^{|}~"[index]);
            copied = at + 3;
        }
    }
    if copied == 0 { text } else { [&replaced, &text[copied..]].concat().into() }
}
