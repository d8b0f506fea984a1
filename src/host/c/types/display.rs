//! Types as C spells them, for messages.

use super::*;
use crate::source::{Interner, Symbol};

/// How many pointer, array and function layers one spelling shows before it is cut short.
const LONGEST_SPELLING: usize = 40;

impl Types {
    /// `ty` as a type name, such as `const double (*)[4]`.
    pub fn display(&self, ty: Type, names: &Interner) -> String {
        let mut budget = LONGEST_SPELLING;
        self.spell(ty, names, &mut budget)
    }

    fn spell(&self, mut ty: Type, names: &Interner, budget: &mut usize) -> String {
        let mut declarator = String::new();
        while let Some(inner) = self.inner(ty) {
            let Some(rest) = budget.checked_sub(1) else { return format!("...{declarator}") };
            *budget = rest;
            if self.pointee(ty).is_none() && declarator.starts_with('*') {
                declarator = format!("({declarator})");
            }
            match self.kind(ty) {
                TypeKind::Array { length: Length::Fixed(n), .. } => declarator += &format!("[{n}]"),
                TypeKind::Array { length: Length::Variable(_), .. } => declarator += "[*]",
                TypeKind::Array { .. } => declarator += "[]",
                TypeKind::Function(id) => {
                    declarator += &self.spell_parameters(self[id], names, budget)
                }
                _ => declarator = format!("*{}{declarator}", qualifiers(ty)).trim_end().into(),
            }
            ty = inner;
        }
        let space = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
        format!("{}{}{space}{declarator}", qualifiers(ty), self.spell_base(ty, names))
    }

    fn spell_parameters(
        &self,
        signature: Signature,
        names: &Interner,
        budget: &mut usize,
    ) -> String {
        let parameters = self[signature.parameters].iter().take(LONGEST_SPELLING);
        let mut list: Vec<_> = parameters.map(|&ty| self.spell(ty, names, budget)).collect();
        match signature.form {
            Form::Variadic => list.push("...".into()),
            Form::Fixed if list.is_empty() => list.push("void".into()),
            _ => {}
        }
        format!("({})", list.join(", "))
    }

    fn spell_base(&self, ty: Type, names: &Interner) -> String {
        let tagged = |keyword, tag| match tag {
            Symbol::EMPTY => format!("{keyword} {{...}}"),
            _ => format!("{keyword} {}", names.text(tag)),
        };
        match (self.kind(ty), self.entry(ty).enum_tag) {
            (_, Some(tag)) => tagged("enum", tag),
            (TypeKind::Record(id), _) => match self[id] {
                Record { typedef_name: Symbol::EMPTY, is_union, tag, .. } => {
                    tagged(if is_union { "union" } else { "struct" }, tag)
                }
                Record { typedef_name, .. } => names.text(typedef_name).into(),
            },
            (TypeKind::Complex(part), _) => format!("_Complex {}", self.spell_base(part, names)),
            (TypeKind::Vector { element, size }, _) => {
                format!("{} __attribute__((vector_size({size})))", self.spell_base(element, names))
            }
            _ => BASIC.get(self.value_type(ty).index()).map_or("", |basic| basic.0).into(),
        }
    }
}

fn qualifiers(ty: Type) -> String {
    let words = [
        (Qualifiers::CONST, "const "),
        (Qualifiers::VOLATILE, "volatile "),
        (Qualifiers::RESTRICT, "restrict "),
        (Qualifiers::ATOMIC, "_Atomic "),
    ];
    words.iter().filter(|word| ty.qualifiers().contains(word.0)).map(|word| word.1).collect()
}
