// An extension that takes and gives the objects of accir.ir, and uses the C API on them.

#include <accir_python.h>

#define KINDS(X)                                                                                   \
  X(Context) X(Module) X(Operation) X(Value) X(Type) X(Attribute) X(Location) X(PassManager)

#define ROUND_TRIP(KIND)                                                                           \
  static PyObject *through##KIND(PyObject *self, PyObject *object) {                               \
    Accir##KIND handle = accirPythonObjectTo##KIND(object);                                        \
    return accir##KIND##IsNull(handle) ? NULL : accirPython##KIND##ToObject(handle);               \
  }
KINDS(ROUND_TRIP)

static PyObject *erase(PyObject *self, PyObject *object) {
  AccirOperation op = accirPythonObjectToOperation(object);
  return accirOperationIsNull(op) ? NULL : PyBool_FromLong(accirOperationDestroy(op).value);
}

static PyObject *destroy(PyObject *self, PyObject *object) {
  AccirContext context = accirPythonObjectToContext(object);
  return accirContextIsNull(context) ? NULL : PyBool_FromLong(accirContextDestroy(context).value);
}

// A context and a module in it, both of which Python then owns.
static PyObject *create(PyObject *self, PyObject *nothing) {
  AccirContext context = accirContextCreate();
  AccirModule module = accirModuleCreateEmpty(accirLocationUnknownGet(context));
  return Py_BuildValue("NN", accirPythonContextToObject(context),
                       accirPythonModuleToObject(module));
}

static PyObject *foreign(PyObject *self, PyObject *nothing) {
  return PyCapsule_New(self, "mlir.ir.Operation._CAPIPtr", NULL);
}

#define METHOD(KIND) {#KIND, through##KIND, METH_O, NULL},
static PyMethodDef methods[] = {
    KINDS(METHOD)
    {"erase", erase, METH_O, NULL},
    {"destroy", destroy, METH_O, NULL},
    {"create", create, METH_NOARGS, NULL},
    {"foreign", foreign, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "capsules", .m_methods = methods};

PyMODINIT_FUNC PyInit_capsules(void) { return PyModule_Create(&definition); }
