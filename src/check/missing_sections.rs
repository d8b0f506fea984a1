//! An element or a pointer in a clause, where a section was probably meant.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{DataAction, DirectiveKind};
use crate::sema::{
    Access, DataItem, Dimension, Event, Function, Length, Node, Program, Step, TypeKind, Use,
    Variable,
};
use crate::source::{Diagnostic, Diagnostics};

/// An element whose index looks like a length, as far as its own function shows.
pub(super) struct Element {
    function: Option<Function>,
    /// Those that the index uses.
    variables: SmallVec<[Variable; 2]>,
    warning: Diagnostic,
}

/// Warns of each element, unless another function steps a global or captured variable in its index.
pub(super) fn elements(program: &Program, elements: Vec<Element>, diagnostics: &mut Diagnostics) {
    if elements.is_empty() {
        return;
    }
    let mut steppers = FxHashMap::default();
    for body in &program.functions {
        for step in program.steps(body.steps.clone()) {
            if let &Step::Use(Use { variable, access: Access::Update(_), .. }) = step {
                steppers.entry(variable).or_insert(body.function);
            }
        }
    }
    for Element { function, variables, warning } in elements {
        let mut steppers = variables.iter().filter_map(|variable| steppers.get(variable));
        if steppers.all(|&stepper| Some(stepper) == function) {
            diagnostics.push(warning);
        }
    }
}

impl Checker<'_> {
    pub(super) fn single_element(&mut self, item: &DataItem) {
        let Some(dimension @ &Dimension { lower: Some(index), length: Length::One, .. }) =
            item.dimensions().first()
        else {
            return;
        };
        let are_indices = item.dimensions().iter().all(|dimension| dimension.length == Length::One);
        let is_number = matches!(self.host.type_kind(item.element), TypeKind::Scalar(_));
        if !(moves_data(item.action) || item.action == DataAction::Present)
            || !are_indices
            || !is_number
        {
            return;
        }
        let mut variables = SmallVec::new();
        self.host.walk(Node::Expression(index), &mut |event| {
            if let Event::Use(used) = event {
                variables.push(used.variable);
            }
        });
        let looks_like_length = match self.host.constant(index) {
            // The first few elements are often results of their own.
            Some(value) => value > 8 && item.through_pointer,
            None => !variables.iter().any(|&variable| self.has_been_stepped(variable)),
        };
        if looks_like_length {
            let fault = codes::SINGLE_ELEMENT
                .at(item.span, format!("`{}` is one element", self.name(item)));
            let warning = self.suggest_section(fault, dimension);
            let function = self.construct.site.function;
            self.carried.elements.push(Element { function, variables, warning });
        }
    }

    /// Whether this function has stepped `variable`, as it does a loop's and not a length.
    fn has_been_stepped(&self, variable: Variable) -> bool {
        /// A loop's variable is stepped soon after it is first set, so there is no need to look far.
        const MOST_CHANGES: usize = 16;
        let changes = self.program.changes(variable, self.program.steps_through(self.construct));
        changes.take(MOST_CHANGES).any(|change| matches!(change.access, Access::Update(_)))
    }

    pub(super) fn bare_pointer(&mut self, item: &DataItem) {
        let TypeKind::Pointer(target) = self.host.type_kind(item.designator.ty(self.host)) else {
            return;
        };
        let is_bare = self.reference(item).is_some_and(|reference| reference.subscripts.is_empty());
        // A global pointer is declared so that its target can be attached to it later.
        if !is_bare
            || !moves_data(item.action)
            || self.construct.kind() == DirectiveKind::Declare
            || self.host.layout(target).is_none()
        {
            return;
        }
        if item.through_pointer {
            return self.report(self.array_parameter(item));
        }
        let name = self.name(item);
        let message =
            format!("`{}` takes the pointer `{name}`, not what it points to", item.action.name());
        let fault = codes::BARE_POINTER.at(item.span, message);
        self.report(fault.note(format!("to take `n` elements, write `{name}[0:n]`")));
    }

    fn array_parameter(&self, item: &DataItem) -> Diagnostic {
        let name = self.name(item);
        let message =
            format!("the parameter `{name}` is a pointer, though it is declared as an array");
        let fault = codes::BARE_POINTER
            .at(item.span, message)
            .label("accir takes the whole array, but other compilers take the pointer");
        let outermost = item.dimensions().first();
        let Some(extent) = outermost.and_then(|dimension| self.constants_of(dimension).extent)
        else {
            return fault;
        };
        let section = format!("[0:{extent}]");
        fault.fix(format!("write `{name}{section}`"), item.span.after(), section)
    }
}

fn moves_data(action: DataAction) -> bool {
    use DataAction::{Copy, CopyIn, CopyOut, Create, UpdateDevice, UpdateHost, UpdateSelf};
    matches!(action, Copy | CopyIn | CopyOut | Create | UpdateDevice | UpdateHost | UpdateSelf)
}
