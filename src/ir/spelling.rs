//! How MLIR spells types, attributes, strings and symbols. Types and attributes are spelled once.

use super::{Attribute, AttributeKind, Context, Signature, StructType, Text, Type, TypeKind};
use crate::stack;

impl Context {
    /// A type as MLIR spells it.
    pub fn type_spelling(&self, ty: Type) -> &str {
        let all = &self.types.interned;
        let (kind, data) =
            all.get_index(ty.0 as usize).unwrap_or_else(|| (&TypeKind::None, &all[0]));
        data.spelling.get_or_init(|| stack::grow(|| self.spell_type(kind)))
    }

    /// An attribute as MLIR spells it.
    pub fn attribute_spelling(&self, attribute: Attribute) -> &str {
        let all = &self.attributes.all;
        let data = all.get(attribute.0 as usize).unwrap_or_else(|| &all[0]);
        data.spelling.get_or_init(|| stack::grow(|| self.spell_attribute(&data.kind)))
    }

    fn spell_type(&self, kind: &TypeKind) -> String {
        match kind {
            TypeKind::None => "none".into(),
            TypeKind::Integer(bits) => format!("i{bits}"),
            TypeKind::Index => "index".into(),
            TypeKind::Float(format) => format!("f{}", *format as u32),
            TypeKind::Pointer => "!llvm.ptr".into(),
            TypeKind::Array(element, length) => {
                format!("!llvm.array<{length} x {}>", self.inside_llvm_type(*element))
            }
            TypeKind::Vector(element, length) => {
                format!("vector<{length}x{}>", self.type_spelling(*element))
            }
            TypeKind::Struct(parts) => self.spell_struct(parts),
            TypeKind::Function(Signature { parameters, results, .. }) => {
                let list = |types: &[Type]| join(types.iter().map(|&ty| self.type_spelling(ty)));
                match **results {
                    [result] if self.signature(result).is_none() => {
                        format!("({}) -> {}", list(parameters), list(results))
                    }
                    _ => format!("({}) -> ({})", list(parameters), list(results)),
                }
            }
            TypeKind::LlvmFunction(Signature { parameters, results, variadic }) => {
                let result = results.first().map_or("void", |&ty| self.inside_llvm_type(ty));
                let parameters = parameters.iter().map(|&ty| self.inside_llvm_type(ty));
                format!(
                    "!llvm.func<{result} ({})>",
                    join(parameters.chain(variadic.then_some("...")))
                )
            }
            TypeKind::Opaque(spelling) => spelling.to_string(),
        }
    }

    fn spell_struct(&self, parts: &StructType) -> String {
        let name = parts.name.map_or_else(String::new, |name| self.quoted(name) + ", ");
        let Some(fields) = &parts.fields else { return format!("!llvm.struct<{name}opaque>") };
        let packed = if parts.packed { "packed " } else { "" };
        let fields = join(fields.iter().map(|&ty| self.inside_llvm_type(ty)));
        format!("!llvm.struct<{name}{packed}({fields})>")
    }

    fn inside_llvm_type(&self, ty: Type) -> &str {
        let spelling = self.type_spelling(ty);
        spelling.strip_prefix("!llvm.").unwrap_or(spelling)
    }

    fn spell_attribute(&self, kind: &AttributeKind) -> String {
        let typed =
            |ty, bits| format!("{} : {}", self.spell_number(ty, bits), self.type_spelling(ty));
        match *kind {
            AttributeKind::Unit => "unit".into(),
            AttributeKind::Integer(Type::I1, value) => self.spell_number(Type::I1, value as u128),
            AttributeKind::Integer(ty, value) => typed(ty, value as u128),
            AttributeKind::Float(ty, bits) => typed(ty, bits),
            AttributeKind::String(text) => self.quoted(text),
            AttributeKind::Symbol(symbol) => format!("@{}", self.spell_name(symbol.0)),
            AttributeKind::Type(ty) => self.type_spelling(ty).into(),
            AttributeKind::Array(ref items) => {
                format!("[{}]", join(items.iter().map(|&item| self.attribute_spelling(item))))
            }
            AttributeKind::Dictionary(ref entries) => {
                let entries = entries.iter().map(|&(name, value)| match value {
                    Attribute::UNIT => self.spell_name(name),
                    _ => format!("{} = {}", self.spell_name(name), self.attribute_spelling(value)),
                });
                format!("{{{}}}", join(entries))
            }
            AttributeKind::DenseArray(ty, ref items) => {
                let colon = if items.is_empty() { "" } else { ": " };
                let items = join(items.iter().map(|&item| self.spell_number(ty, item as u128)));
                format!("array<{}{colon}{items}>", self.type_spelling(ty))
            }
            AttributeKind::Elements(ty, ref bits) => self.spell_elements(ty, bits),
            AttributeKind::Wrapped(name, inner) => {
                let name = String::from_utf8_lossy(self.bytes(name));
                format!("#{name}<{}>", self.attribute_spelling(inner))
            }
            AttributeKind::Opaque(ref spelling) => spelling.to_string(),
        }
    }

    /// The lengths of a nested array or vector type, outermost first, and its scalar type.
    pub(crate) fn shape(&self, mut ty: Type) -> (Vec<u64>, Type) {
        let mut lengths = Vec::new();
        while let TypeKind::Array(element, length) | TypeKind::Vector(element, length) =
            *self.type_kind(ty)
        {
            lengths.push(length);
            ty = element;
        }
        (lengths, ty)
    }

    fn spell_elements(&self, ty: Type, bits: &[u128]) -> String {
        let (lengths, scalar) = self.shape(ty);
        let mut items: Vec<_> = bits.iter().map(|&bits| self.spell_number(scalar, bits)).collect();
        for &length in lengths.iter().rev() {
            let rows = items.chunks(length.max(1) as usize);
            items = rows.map(|row| format!("[{}]", row.join(", "))).collect();
        }
        let container = if self.scalar_type(ty) == ty { "tensor" } else { "vector" };
        let lengths: String = lengths.iter().map(|length| format!("{length}x")).collect();
        format!("dense<{}> : {container}<{lengths}{}>", items.concat(), self.type_spelling(scalar))
    }

    /// A number that reads back as exactly `bits`.
    fn spell_number(&self, ty: Type, bits: u128) -> String {
        let decimal = match ty {
            Type::I1 => return (bits & 1 == 1).to_string(),
            Type::F32 => {
                // MLIR reads a decimal as a double and then rounds again, which can go astray.
                let value = f32::from_bits(bits as u32);
                let reads_back =
                    |text: &String| text.parse().is_ok_and(|wide: f64| wide as f32 == value);
                value.is_finite().then(|| format!("{value:?}")).filter(reads_back)
            }
            Type::F64 => {
                let value = f64::from_bits(bits as u64);
                value.is_finite().then(|| format!("{value:?}"))
            }
            _ if ty.is_float() => None,
            _ => return self.sign_extend(ty, bits as i128).to_string(),
        };
        match decimal {
            Some(decimal) if decimal.contains('.') => decimal,
            Some(decimal) => decimal.replace('e', ".0e"),
            None => format!("{bits:#X}"),
        }
    }

    pub(super) fn quoted(&self, text: Text) -> String {
        spelled(push_string, self.bytes(text))
    }

    fn spell_name(&self, text: Text) -> String {
        spelled(push_name, self.bytes(text))
    }
}

fn spelled(push: fn(&mut Vec<u8>, &[u8]), bytes: &[u8]) -> String {
    let mut spelling = Vec::new();
    push(&mut spelling, bytes);
    String::from_utf8(spelling).unwrap_or_default()
}

fn join(items: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut joined = String::new();
    for (index, item) in items.enumerate() {
        joined.push_str(if index > 0 { ", " } else { "" });
        joined.push_str(item.as_ref());
    }
    joined
}

/// Appends a name: bare if it is an identifier, and otherwise as a string.
pub(super) fn push_name(out: &mut Vec<u8>, name: &[u8]) {
    let starts_well = name.first().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
    if starts_well && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(byte))
    {
        out.extend_from_slice(name);
    } else {
        push_string(out, name);
    }
}

/// Appends a string literal, which is all printable ASCII.
pub(super) fn push_string(out: &mut Vec<u8>, bytes: &[u8]) {
    let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
    out.push(b'"');
    for &byte in bytes {
        if matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\' {
            out.push(byte);
        } else {
            out.extend([b'\\', digit(byte >> 4), digit(byte & 15)]);
        }
    }
    out.push(b'"');
}
