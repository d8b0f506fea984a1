//! What the emitter asks of a base language, and what it keeps between calls.

use rustc_hash::FxHashMap;

use super::binding::Bindings;
use super::declare::Declared;
use super::place::Place;
use super::recipe::Recipes;
use crate::code::Code;
use crate::directive::DataAction;
use crate::ir::{self, InsertionPoint, Operation, Symbol, Value};
use crate::sema::{
    ConstructId, Expression, Function, HostInfo, Program, Statement, Type, TypeKind, Variable,
};

/// Lowers the base language. Every method emits at the insertion point of [`code`](Host::code).
///
/// Wherever a host reaches a variable, it asks [`State::binding`] first.
pub trait Host<'a> {
    /// Whether every variable needs storage, even one that a region only reads.
    const NEEDS_ADDRESSES: bool = false;

    /// Where operations go.
    fn code(&mut self) -> &mut Code<'a>;

    /// The emitter's state, which the host only stores.
    fn state(&mut self) -> &mut State<'a>;

    /// The type that `ty` has in memory. Its size is known before the program runs.
    fn ir_type(&mut self, ty: Type) -> ir::Type;

    /// The value of a scalar expression.
    fn value(&mut self, expression: Expression) -> Value;

    /// Whether an expression is true, as an `i1`.
    ///
    /// The default serves a language in which any number but zero is.
    fn condition(&mut self, expression: Expression) -> Value {
        let value = self.value(expression);
        match self.state().info.kind_of(expression) {
            TypeKind::Scalar(scalar) => self.code().is_true(value, scalar),
            _ => self.unknown("condition", &[value], Some(ir::Type::I1)),
        }
    }

    /// The address of the storage that an expression designates.
    fn address(&mut self, place: Expression) -> Value;

    /// Stores a value of the right type in the storage that an expression designates.
    fn assign(&mut self, place: Expression, value: Value) {
        let address = self.address(place);
        self.store(value, address);
    }

    /// Reads a value, whose type may be opaque.
    fn load(&mut self, address: Value, ty: ir::Type) -> Value {
        self.code().load(address, ty)
    }

    /// Writes a value, whose type may be opaque.
    fn store(&mut self, value: Value, address: Value) {
        self.code().store(value, address);
    }

    /// A new slot that holds `value`, whose type may be opaque.
    fn spill(&mut self, value: Value) -> Value {
        let ty = self.code().type_of(value);
        let slot = self.code().slot(ty, 1);
        self.store(value, slot);
        slot
    }

    /// The address of a variable's own storage.
    fn storage(&mut self, variable: Variable) -> Value;

    /// The extent, as an `i64`, of an array type for which that is known only at run time. A host
    /// that has no such types is never asked.
    fn extent(&mut self, _array: Type) -> Value {
        Value::default()
    }

    /// The index that the source gives an array's first element.
    fn first_index(&mut self, _array: Type) -> super::Amount {
        super::Amount::Constant(0)
    }

    /// The bytes between the elements of an array that [has a stride](HostInfo::has_stride).
    fn stride(&mut self, _array: Type) -> Option<Value> {
        None
    }

    /// The address of the pointer to storage that [has a handle](HostInfo::has_handle).
    fn handle(&mut self, _designator: crate::sema::Designator) -> Option<Value> {
        None
    }

    /// Stands for an operation on values or storage of an opaque type. A host that has no such
    /// types is never asked.
    fn unknown(
        &mut self,
        _operation: &str,
        _operands: &[Value],
        _result: Option<ir::Type>,
    ) -> Value {
        Value::default()
    }

    /// Lowers the body of a construct.
    fn body(&mut self, statement: Statement);

    /// Lowers the body of `repeat` for one iteration of an `acc.loop`, which `continue` ends.
    fn iteration(&mut self, _repeat: Statement, body: Statement) {
        self.body(body);
    }

    /// Adds the op that `build` makes to the module, ahead of the function being lowered.
    fn define(&mut self, build: &dyn Fn(&mut Code<'a>) -> Operation) -> Operation {
        let code = self.code();
        let inner =
            code.current_block().and_then(|block| code.op(code.block_parent(block).ok()??).ok());
        let member = inner.and_then(|op| op.ancestors().filter(|op| op.block().is_some()).last());
        let Some(member) = member.map(ir::Op::handle) else { return build(code) };
        let point = code.set_insertion_point(InsertionPoint::Before(member));
        let op = build(code);
        code.set_insertion_point(point);
        op
    }

    /// The symbol of a function, which the host then has to declare or define.
    fn symbol(&mut self, function: Function) -> Symbol;
}

/// What the emitter keeps while a host lowers a translation unit.
pub struct State<'a> {
    /// The variables that the open regions have rebound.
    pub(super) bindings: Bindings,
    pub(super) program: &'a Program,
    pub(super) info: &'a dyn HostInfo,
    pub(super) recipes: Recipes,
    /// The items of each open `data` construct or `declare`, as they were evaluated.
    pub(super) places: FxHashMap<ConstructId, Vec<Place>>,
    pub(super) declares: FxHashMap<ConstructId, Declared<'a>>,
    /// The `declare` clause of each global that has one.
    pub(super) globals: FxHashMap<Variable, DataAction>,
    /// The number in the name of the `acc.row` type of each element type.
    pub(super) rows: FxHashMap<ir::Type, usize>,
}

impl<'a> State<'a> {
    /// The state at the start of a translation unit.
    pub fn new(program: &'a Program, info: &'a dyn HostInfo) -> Self {
        let globals = super::declare::globals(program, info)
            .filter_map(|(_, item)| Some((item.variable()?, item.action)))
            .collect();
        State {
            bindings: Bindings::default(),
            program,
            info,
            recipes: Recipes::default(),
            places: FxHashMap::default(),
            declares: FxHashMap::default(),
            globals,
            rows: FxHashMap::default(),
        }
    }

    /// What stands for `variable` here, if a region has rebound it.
    #[inline]
    pub fn binding(&self, variable: Variable) -> Option<super::Binding> {
        self.bindings.get(self.info, variable)
    }
}
