//! What a keyed clause can hold for one device type, and how that is stored and printed.

use super::GangArgType;
use crate::dialect::attribute::Encode;
use crate::dialect::field::Writer;
use crate::ir::{Attribute, Context, Output, Symbol, Text, Value};

/// The argument of a `wait` clause. With no queues, it waits for all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WaitArgument {
    /// The device whose queues are meant.
    pub devnum: Option<Value>,
    /// The queues to wait for.
    pub queues: Vec<Value>,
}

/// The arguments of a loop's `gang` clause, all of which may be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gang {
    /// `num:`.
    pub num: Option<Value>,
    /// `dim:`.
    pub dim: Option<Value>,
    /// `static:`, where -1 is `*`.
    pub r#static: Option<Value>,
}

/// What a keyed clause holds for one device type.
pub(in crate::dialect) trait Argument: Sized {
    const HAS_OPERANDS: bool = true;

    /// The argument of the keyword alone, if the clause allows that.
    fn bare() -> Option<Self> {
        None
    }

    /// Appends the operands and constants, of which the keyword alone has none.
    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>);

    /// The argument with these operands. It takes its constants from the front of the list.
    fn read(context: &Context, operands: &[Value], constants: &mut &[Attribute]) -> Option<Self>;

    fn print(&self, _: &mut Output<'_>) {}
}

fn next_constant<T: Encode>(context: &Context, constants: &mut &[Attribute]) -> Option<T> {
    T::decode(context, *constants.split_off_first()?)
}

impl Argument for () {
    const HAS_OPERANDS: bool = false;

    fn bare() -> Option<Self> {
        Some(())
    }

    fn write(&self, _: &mut Writer<'_>, _: &mut Vec<Attribute>) {}

    fn read(_: &Context, _: &[Value], _: &mut &[Attribute]) -> Option<Self> {
        None
    }
}

macro_rules! constant_arguments {
    ($($ty:ty),*) => {$(
        impl Argument for $ty {
            const HAS_OPERANDS: bool = false;

            fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
                constants.push(self.encode(writer.builder));
            }

            fn read(context: &Context, _: &[Value], constants: &mut &[Attribute]) -> Option<Self> {
                next_constant(context, constants)
            }
        }
    )*};
}

constant_arguments!(u64, Symbol, Text);

impl Argument for Value {
    fn write(&self, writer: &mut Writer<'_>, _: &mut Vec<Attribute>) {
        writer.operand(*self);
    }

    fn read(_: &Context, operands: &[Value], _: &mut &[Attribute]) -> Option<Self> {
        operands.first().copied()
    }

    fn print(&self, out: &mut Output<'_>) {
        out.typed_value(*self, " : ");
    }
}

impl<T: Argument> Argument for Option<T> {
    const HAS_OPERANDS: bool = T::HAS_OPERANDS;

    fn bare() -> Option<Self> {
        Some(None)
    }

    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
        self.iter().for_each(|argument| argument.write(writer, constants));
    }

    fn read(context: &Context, operands: &[Value], constants: &mut &[Attribute]) -> Option<Self> {
        T::read(context, operands, constants).map(Some)
    }

    fn print(&self, out: &mut Output<'_>) {
        self.iter().for_each(|argument| argument.print(out));
    }
}

/// Prints `{label%a : i32, ...}`.
fn print_group<'a>(out: &mut Output<'_>, operands: impl Iterator<Item = (&'a str, Value)>) {
    out.text("{");
    out.list(operands, |out, (label, operand)| {
        out.text(label);
        out.typed_value(operand, " : ");
    });
    out.text("}");
}

impl Argument for Vec<Value> {
    fn write(&self, writer: &mut Writer<'_>, _: &mut Vec<Attribute>) {
        self.iter().for_each(|&value| writer.operand(value));
    }

    fn read(_: &Context, operands: &[Value], _: &mut &[Attribute]) -> Option<Self> {
        (!operands.is_empty()).then(|| operands.to_vec())
    }

    fn print(&self, out: &mut Output<'_>) {
        print_group(out, self.iter().map(|&operand| ("", operand)));
    }
}

impl Argument for WaitArgument {
    fn bare() -> Option<Self> {
        Some(Self::default())
    }

    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
        if *self != Self::default() {
            self.devnum.iter().chain(&self.queues).for_each(|&value| writer.operand(value));
            constants.push(self.devnum.is_some().encode(writer.builder));
        }
    }

    fn read(
        context: &Context,
        mut operands: &[Value],
        constants: &mut &[Attribute],
    ) -> Option<Self> {
        let has_devnum: bool = next_constant(context, constants)?;
        let devnum = if has_devnum { Some(*operands.split_off_first()?) } else { None };
        Some(Self { devnum, queues: operands.to_vec() })
    }

    fn print(&self, out: &mut Output<'_>) {
        let devnum = self.devnum.map(|devnum| ("devnum: ", devnum));
        print_group(out, devnum.into_iter().chain(self.queues.iter().map(|&queue| ("", queue))));
    }
}

impl Gang {
    fn operands(self) -> impl Iterator<Item = (GangArgType, Value)> {
        let all = GangArgType::ALL.iter().zip([self.num, self.dim, self.r#static]);
        all.filter_map(|(&kind, operand)| Some((kind, operand?)))
    }
}

impl Argument for Gang {
    fn bare() -> Option<Self> {
        Some(Self::default())
    }

    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
        for (kind, operand) in self.operands() {
            writer.operand(operand);
            constants.push(kind.encode(writer.builder));
        }
    }

    fn read(context: &Context, operands: &[Value], constants: &mut &[Attribute]) -> Option<Self> {
        let mut found = [None; 3];
        for &operand in operands {
            let kind: GangArgType = next_constant(context, constants)?;
            found[kind as usize].replace(operand).is_none().then_some(())?;
        }
        let [num, dim, r#static] = found;
        Some(Self { num, dim, r#static })
    }

    fn print(&self, out: &mut Output<'_>) {
        print_group(
            out,
            self.operands()
                .map(|(kind, operand)| (["num=", "dim=", "static="][kind as usize], operand)),
        );
    }
}
