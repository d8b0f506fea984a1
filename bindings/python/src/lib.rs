//! accir's Python bindings. Each object holds a handle of the C API.
//!
//! No Python code may run while a session is held: it could call back in, or wait for a thread
//! that waits for the session. So a closure that gets a session only takes and gives Rust values.

#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[macro_use]
mod subclass;

mod attribute_map;
mod attributes;
mod block;
mod context;
mod error;
mod frames;
mod frontend;
mod held;
mod insertion;
mod list;
mod live;
mod location;
mod module;
mod operation;
mod pass;
mod symbols;
mod types;
mod value;

use pyo3::prelude::*;

#[pymodule(name = "_native", gil_used = true)]
fn native(native: &Bound<'_, PyModule>) -> PyResult<()> {
    native.add("__version__", env!("CARGO_PKG_VERSION"))?;
    native.add_function(wrap_pyfunction!(frontend::lower, native)?)?;
    native.add_function(wrap_pyfunction!(frontend::check, native)?)?;
    native.add_function(wrap_pyfunction!(frontend::parse_directive, native)?)?;
    native.add_function(wrap_pyfunction!(frontend::check_directive, native)?)?;
    native.add("ir", ir(native.py())?)
}

fn ir(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    let ir = PyModule::new(py, "accir.ir")?;
    ir.setattr("__doc__", "Reading and editing IR, as with `mlir.ir`.")?;
    macro_rules! add {
        ($($module:ident::{$($class:ident),*};)*) => { $($(ir.add_class::<$module::$class>()?;)*)* };
    }
    add! {
        attribute_map::{OpAttributeMap, NamedAttribute};
        attributes::{Attribute, ArrayAttr, BoolAttr, DenseI32ArrayAttr, FlatSymbolRefAttr};
        attributes::{FloatAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr};
        block::{Block, Region};
        context::{Context};
        insertion::{InsertionPoint};
        list::{List};
        location::{Location};
        module::{Module};
        operation::{Operation, WalkOrder, WalkResult};
        pass::{PassManager};
        symbols::{SymbolTable};
        types::{Type, F32Type, F64Type, FunctionType, IndexType, IntegerType};
        value::{Value, BlockArgument, OpOperand, OpResult};
    }
    ir.add("OpView", py.get_type::<operation::Operation>())?;
    ir.add("MLIRError", py.get_type::<error::MLIRError>())?;
    Ok(ir)
}
