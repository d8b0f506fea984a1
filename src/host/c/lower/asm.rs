//! `asm` statements, in LLVM's syntax for templates and constraints.

use super::*;
use crate::target::Architecture;

/// The parts of an `llvm.inline_asm`, as they are gathered.
#[derive(Default)]
struct Assembly {
    constraints: Vec<String>,
    /// Each operand, with the type of what it points to if it is in memory.
    operands: Vec<(Value, Option<ir::Type>)>,
    /// Where each result goes.
    results: Vec<Place>,
}

impl Lowering<'_> {
    pub(super) fn asm(&mut self, asm: &Asm, span: Span) {
        if !asm.labels.is_empty() {
            return self.unsupported(span, "`asm goto`");
        }
        let Some(template) = self.template(asm) else {
            return self.unsupported(span, "an `asm` template that names an unknown operand");
        };
        match self.assembly(asm) {
            Ok(assembly) => {
                self.code.locate(span);
                self.create_asm(asm, &template, assembly);
            }
            Err(operand) => self.unsupported(self.ast[operand].span, "this `asm` operand"),
        }
    }

    /// Evaluates the operands, or gives the first that can't be passed.
    fn assembly(&mut self, asm: &Asm) -> Result<Assembly, ExpressionId> {
        let (mut assembly, mut also_read) = (Assembly::default(), Vec::new());
        for (position, output) in asm.outputs.iter().enumerate() {
            let (letters, place) = (self.constraint(output)?, self.place(output.expression));
            let early = if output.constraint.contains(&b'&') { "&" } else { "" };
            let is_read = output.constraint.contains(&b'+');
            if letters.starts_with('*') {
                let operand = (place.address, Some(self.ir_type(place.ty)));
                assembly.operands.push(operand);
                also_read.extend(is_read.then(|| (letters.clone(), operand)));
            } else {
                assembly.results.push(place);
                also_read.extend(is_read.then(|| (position.to_string(), (self.load(place), None))));
            }
            assembly.constraints.push(format!("={early}{letters}"));
        }
        for input in &asm.inputs {
            let letters = self.constraint(input)?;
            assembly.operands.push(match letters.starts_with('*') {
                true => (
                    self.place(input.expression).address,
                    Some(self.ir_type(self.ast[input.expression].ty)),
                ),
                false => (self.asm_input(input.expression), None),
            });
            assembly.constraints.push(letters);
        }
        for (constraint, operand) in also_read {
            assembly.constraints.push(constraint);
            assembly.operands.push(operand);
        }
        Ok(assembly)
    }

    /// An immediate operand must be a constant in the IR too.
    fn asm_input(&mut self, input: ExpressionId) -> Value {
        match self.ast.evaluate(input) {
            Some(constant) => self.constant(constant, self.ast[input].ty),
            None => self.value(input),
        }
    }

    fn create_asm(&mut self, asm: &Asm, template: &[u8], assembly: Assembly) {
        let Assembly { mut constraints, operands, results } = assembly;
        let clobbers = asm.clobbers.iter().map(|name| String::from_utf8_lossy(name));
        constraints.extend(clobbers.map(|name| format!("~{{{}}}", name.trim_start_matches('%'))));
        if self.is_x86() {
            // gcc takes every `asm` on x86 to change these.
            constraints.extend(["~{dirflag}", "~{fpsr}", "~{flags}"].map(String::from));
        }
        let types: Vec<_> = results.iter().map(|place| self.ir_type(place.ty)).collect();
        let assembly = llvm::InlineAsm {
            operands: operands.iter().map(|operand| operand.0).collect(),
            template: self.code.text(template),
            constraints: self.code.text(constraints.join(",")),
            has_side_effects: asm.is_volatile || asm.outputs.is_empty(),
            operand_attributes: operands
                .iter()
                .map(|operand| self.element_type(operand.1))
                .collect(),
            result: match types[..] {
                [] | [_] => types.first().copied(),
                _ => Some(self.code.struct_type(&types, false)),
            },
        };
        let operation = assembly.build(&mut self.code);
        for (index, &place) in (0..).zip(&results) {
            let all = self.code.result(operation);
            let value =
                if results.len() > 1 { self.code.extract_value(all, &[index]) } else { all };
            self.store(place, value);
        }
    }

    fn element_type(&mut self, ty: Option<ir::Type>) -> ir::Attribute {
        let entry = ty.map(|ty| {
            (self.code.text("elementtype"), self.code.intern_attribute(ir::AttributeKind::Type(ty)))
        });
        self.code.intern_attribute(ir::AttributeKind::Dictionary(entry.into_iter().collect()))
    }

    /// An operand's constraint, without its `=`, `+` and `&`. One for memory starts with `*`.
    fn constraint(&self, operand: &AsmOperand) -> Result<String, ExpressionId> {
        let AsmOperand { ref constraint, expression, .. } = *operand;
        let letters = constraint.iter().copied().filter(|letter| !b"=+&%".contains(letter));
        if letters.clone().all(|letter| b"moVQ".contains(&letter)) {
            let text = format!("*{}", String::from_iter(letters.map(char::from)));
            return self.ast.is_lvalue(expression).then_some(text).ok_or(expression);
        }
        if !self.is_simple(self.ast[expression].ty) {
            return Err(expression);
        }
        if let Some(register) = self.named_register(expression) {
            return Ok(format!("{{{}}}", self.names.text(register).trim_start_matches('%')));
        }
        // Where there is a choice, a register serves as well as memory.
        let letters = letters.filter(|letter| !b"moV".contains(letter));
        letters.map(|letter| self.constraint_letter(letter).ok_or(expression)).collect()
    }

    fn constraint_letter(&self, letter: u8) -> Option<String> {
        Some(match (letter, self.is_x86()) {
            (b'g', _) => "r".into(),
            (b'a'..=b'd', true) => format!("{{{}x}}", char::from(letter)),
            (b'S' | b'D', true) => format!("{{{}i}}", char::from(letter.to_ascii_lowercase())),
            (b'r' | b'i' | b'n' | b'x' | b'I'..=b'N' | b'0'..=b'9', _)
            | (b'q' | b'e', true)
            | (b'w', false) => char::from(letter).into(),
            _ => return None,
        })
    }

    /// The register of a local that is declared as `register T x asm("name")`.
    fn named_register(&self, operand: ExpressionId) -> Option<Name> {
        let object = if let ExpressionKind::Load(object) = self.ast[operand].kind {
            object
        } else {
            operand
        };
        let ExpressionKind::Variable(id) = self.ast[object].kind else { return None };
        self.link_of(Base::Variable(id)).symbol.filter(|_| self.ast[id].is_register)
    }

    fn template(&self, asm: &Asm) -> Option<Vec<u8>> {
        let (mut text, mut rest) = (Vec::new(), &asm.template[..]);
        while let Some(&byte) = rest.split_off_first() {
            match (byte, asm.is_extended) {
                (b'$', _) => text.extend(b"$$"),
                (b'%', true) => text.extend(self.escape(asm, &mut rest)?.bytes()),
                (b'{', true) if self.is_x86() => text.extend(b"$("),
                (b'|', true) if self.is_x86() => text.extend(b"$|"),
                (b'}', true) if self.is_x86() => text.extend(b"$)"),
                _ => text.push(byte),
            }
        }
        Some(text)
    }

    /// Translates what follows a `%`.
    fn escape(&self, asm: &Asm, rest: &mut &[u8]) -> Option<String> {
        let modifier = match *rest.first()? {
            b'[' | b'0'..=b'9' => String::new(),
            _ => match char::from(*rest.split_off_first()?) {
                '=' => return Some("${:uid}".into()),
                literal @ ('%' | '{' | '|' | '}') => return Some(literal.into()),
                letter => format!(":{letter}"),
            },
        };
        let mut operands = asm.outputs.iter().chain(&asm.inputs);
        let position = if rest.first() == Some(&b'[') {
            let name = rest.split_off(..=rest.iter().position(|&byte| byte == b']')?)?;
            operands
                .position(|operand| self.names.bytes(operand.name) == &name[1..name.len() - 1])?
        } else {
            let digits =
                rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
            str::from_utf8(digits)
                .ok()?
                .parse()
                .ok()
                .filter(|&position| position < operands.count())?
        };
        Some(format!("${{{position}{modifier}}}"))
    }

    fn is_x86(&self) -> bool {
        self.ast.types.target.architecture == Architecture::X86_64
    }
}
