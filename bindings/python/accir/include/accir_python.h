// Converts between the objects of accir.ir and the handles of accir's C API.
//
// For each KIND of Context, Module, Operation, Value, Type, Attribute, Location and PassManager:
//
//   PyObject *accirPythonKINDToCapsule(AccirKIND)    a new capsule, for KIND._CAPICreate
//   AccirKIND accirPythonCapsuleToKIND(PyObject *)   the handle in a capsule from _CAPIPtr
//   PyObject *accirPythonKINDToObject(AccirKIND)     a new reference to the accir.ir.KIND
//   AccirKIND accirPythonObjectToKIND(PyObject *)    the handle of an accir.ir.KIND
//
// On failure they give NULL or a null handle, with a Python exception set. A context, a module or a
// pass manager that C has created belongs to Python once it has become an object.
//
// Link with accir.get_library(), and import accir before the extension.

#ifndef ACCIR_PYTHON_H
#define ACCIR_PYTHON_H

#include <Python.h>
#include <string.h>

#include "accir.h"

// These are not MLIR's names, whose libraries would take our handles for pointers.
#define ACCIR_PYTHON_CAPSULE_NAME(KIND) "accir.ir." #KIND "._CAPIPtr"

// A handle is larger than a pointer, so a capsule points to a copy.
static inline void accirPythonFreeCapsule(PyObject *capsule) {
  PyMem_Free(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

static inline PyObject *accirPythonNewCapsule(const void *handle, size_t size, const char *name) {
  void *copy = PyMem_Malloc(size);
  if (!copy)
    return PyErr_NoMemory();
  PyObject *capsule = PyCapsule_New(memcpy(copy, handle, size), name, accirPythonFreeCapsule);
  if (!capsule)
    PyMem_Free(copy);
  return capsule;
}

// Takes over the reference to `capsule`.
static inline PyObject *accirPythonCreateObject(const char *kind, PyObject *capsule) {
  PyObject *module = capsule ? PyImport_ImportModule("accir.ir") : NULL;
  PyObject *type = module ? PyObject_GetAttrString(module, kind) : NULL;
  PyObject *object = type ? PyObject_CallMethod(type, "_CAPICreate", "O", capsule) : NULL;
  Py_XDECREF(type);
  Py_XDECREF(module);
  Py_XDECREF(capsule);
  return object;
}

#define ACCIR_PYTHON_CONVERSIONS(KIND)                                                             \
  static inline PyObject *accirPython##KIND##ToCapsule(Accir##KIND handle) {                       \
    return accirPythonNewCapsule(&handle, sizeof handle, ACCIR_PYTHON_CAPSULE_NAME(KIND));         \
  }                                                                                                \
  static inline Accir##KIND accirPythonCapsuleTo##KIND(PyObject *capsule) {                        \
    Accir##KIND handle;                                                                            \
    void *held = capsule ? PyCapsule_GetPointer(capsule, ACCIR_PYTHON_CAPSULE_NAME(KIND)) : NULL;  \
    if (held)                                                                                      \
      memcpy(&handle, held, sizeof handle);                                                        \
    else                                                                                           \
      memset(&handle, 0, sizeof handle);                                                           \
    return handle;                                                                                 \
  }                                                                                                \
  static inline PyObject *accirPython##KIND##ToObject(Accir##KIND handle) {                        \
    return accirPythonCreateObject(#KIND, accirPython##KIND##ToCapsule(handle));                   \
  }                                                                                                \
  static inline Accir##KIND accirPythonObjectTo##KIND(PyObject *object) {                          \
    PyObject *capsule = PyObject_GetAttrString(object, "_CAPIPtr");                                \
    Accir##KIND handle = accirPythonCapsuleTo##KIND(capsule);                                      \
    Py_XDECREF(capsule);                                                                           \
    return handle;                                                                                 \
  }

ACCIR_PYTHON_CONVERSIONS(Context)
ACCIR_PYTHON_CONVERSIONS(Module)
ACCIR_PYTHON_CONVERSIONS(Operation)
ACCIR_PYTHON_CONVERSIONS(Value)
ACCIR_PYTHON_CONVERSIONS(Type)
ACCIR_PYTHON_CONVERSIONS(Attribute)
ACCIR_PYTHON_CONVERSIONS(Location)
ACCIR_PYTHON_CONVERSIONS(PassManager)

#undef ACCIR_PYTHON_CONVERSIONS

#endif // ACCIR_PYTHON_H
