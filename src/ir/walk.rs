//! Walking IR that may be edited on the way.

use super::{Context, Op, Operation};

/// When a [`Walk`] gives an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Before its contents.
    Pre,
    /// After its contents.
    Post,
}

/// Gives an operation and all those inside it. It borrows the context only for each step, so the IR
/// can be edited in between. What is erased before its turn is left out.
#[derive(Debug)]
pub struct Walk {
    order: Order,
    pending: Vec<Step>,
}

#[derive(Debug)]
enum Step {
    Enter(Operation),
    Contents(Operation),
    Give(Operation),
}

impl Walk {
    /// A walk that has given nothing yet.
    pub fn new(root: Op<'_>, order: Order) -> Self {
        Self { order, pending: vec![Step::Enter(root.handle())] }
    }

    /// The next operation, if any is left.
    pub fn next(&mut self, context: &Context) -> Option<Operation> {
        loop {
            match self.pending.pop()? {
                Step::Enter(next) => self.pending.extend(match self.order {
                    Order::Pre => [Step::Contents(next), Step::Give(next)],
                    Order::Post => [Step::Give(next), Step::Contents(next)],
                }),
                Step::Contents(parent) => {
                    let start = self.pending.len();
                    let children = context.op(parent).into_iter().flat_map(Op::children);
                    self.pending.extend(children.map(|child| Step::Enter(child.handle())));
                    self.pending[start..].reverse();
                }
                Step::Give(next) if context.op(next).is_ok() => return Some(next),
                Step::Give(_) => {}
            }
        }
    }

    /// Leaves out the contents of the operation just given, unless they came before it.
    pub fn skip_contents(&mut self) {
        self.pending.pop_if(|step| matches!(step, Step::Contents(_)));
    }
}
