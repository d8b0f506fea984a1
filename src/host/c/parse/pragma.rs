//! Pragmas.
//!
//! The cursor passes over all but OpenACC's wherever they stand, so the grammar sees only those. It
//! asks for one at each `Place`; anywhere else, one is an unexpected token.

use super::*;

pub(super) struct Pragmas {
    is_openacc_enabled: bool,
    /// The largest alignment that `#pragma pack` lets a member have.
    pub pack: Option<u32>,
    saved_packs: Vec<(Option<Symbol>, Option<u32>)>,
    /// The last function in which a directive was too faulty to keep. What follows may be its body.
    pub lost_directive_in: Option<FunctionId>,
}

impl Pragmas {
    pub fn new(options: &Options) -> Pragmas {
        Pragmas {
            is_openacc_enabled: options.openacc,
            pack: None,
            saved_packs: Vec::new(),
            lost_directive_in: None,
        }
    }
}

impl Parser<'_> {
    /// The position of the `PragmaEnd` of the pragma that starts at `start`.
    pub(super) fn pragma_end(&self, start: usize) -> usize {
        let rest = self.tokens.get(start..).unwrap_or_default();
        start + rest.iter().position(|token| token.kind == TokenKind::PragmaEnd).unwrap_or(0)
    }

    #[cold]
    pub(super) fn pass_foreign_pragmas(&mut self) {
        while self.at(TokenKind::PragmaStart) {
            let (name, end) = (self.token_at(self.position + 1), self.pragma_end(self.position));
            match self.checker.unit.names.bytes(name.text) {
                b"acc" if self.pragmas.is_openacc_enabled => return,
                b"pack" => {
                    let arguments = self.tokens[self.position + 2..end].to_vec();
                    if self.pack(&arguments).is_none() {
                        self.checker.fault(
                            &codes::INVALID_PACK,
                            name.span,
                            "this malformed `#pragma pack` is ignored",
                        );
                    }
                }
                _ if self.pragmas.is_openacc_enabled && end > self.position + 1 => {
                    let next = self.token_at(self.position + 2).text;
                    let names = &self.checker.unit.names;
                    let slip = crate::directive::misspelled_sentinel(
                        &names.text(name.text),
                        &names.text(next),
                        name.span,
                    );
                    slip.into_iter().for_each(|warning| self.checker.report(warning));
                }
                _ => {}
            }
            self.position = end + 1;
            self.token = self.token_at(self.position);
        }
    }

    /// `( [push | pop] [, name] [, alignment] )`.
    fn pack(&mut self, arguments: &[Token]) -> Option<()> {
        let [open, arguments @ .., close] = arguments else { return None };
        if (open.kind, close.kind) != (TokenKind::LeftParen, TokenKind::RightParen) {
            return None;
        }
        let names = &self.checker.unit.names;
        let of_kind =
            |kind| arguments.iter().filter(move |token| token.kind == kind).map(|token| token.text);
        let alignment = match of_kind(TokenKind::Number).next() {
            Some(number) => Some(
                names.text(number).parse().ok().filter(|n| matches!(n, 0 | 1 | 2 | 4 | 8 | 16))?,
            ),
            None => None,
        };
        let mut words = of_kind(TokenKind::Identifier);
        let Pragmas { pack, saved_packs, .. } = &mut self.pragmas;
        match (words.next().map(|action| names.bytes(action)), words.next()) {
            (None, _) => *pack = None,
            (Some(b"push"), name) => saved_packs.push((name, *pack)),
            (Some(b"pop"), name) => {
                let height =
                    saved_packs.iter().rposition(|saved| name.is_none() || saved.0 == name)?;
                *pack = saved_packs.drain(height..).next()?.1;
            }
            _ => return None,
        }
        if let Some(alignment) = alignment {
            *pack = Some(alignment).filter(|&alignment| alignment != 0);
        }
        Some(())
    }
}
