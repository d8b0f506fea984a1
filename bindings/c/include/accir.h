// accir's C API. Generated from bindings/c/src by `cargo test -p accir-c`; edit that instead.
//
// Names and ownership follow MLIR's C API. A null, stale or foreign handle is an error: the call
// changes nothing, returns a null handle, a failure, false or -1, and accirGetLastError says why.
// A pointer must be null or valid for its count. A string that is returned lasts as long as the
// handle that it was read from. Any thread may call; calls on one context take turns, and a
// callback may call back in.

#ifndef ACCIR_H
#define ACCIR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether a diagnostic makes its call fail.
typedef enum {
  AccirDiagnosticError,
  AccirDiagnosticWarning,
} AccirDiagnosticSeverity;

// An operation. Its block owns it, and otherwise the caller does.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirOperation;

// A string that its context owns.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirIdentifier;

// A constant. Its context owns it.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirAttribute;

// An attribute of an operation, with its name.
typedef struct {
  AccirIdentifier name;
  AccirAttribute attribute;
} AccirNamedAttribute;

// Bytes that someone else owns. They need not end in a zero.
typedef struct {
  const char *data;
  size_t length;
} AccirStringRef;

// Success or failure.
typedef struct {
  int8_t value;
} AccirLogicalResult;

// Owns IR, types and attributes. Destroying it frees all that is in it.
typedef struct {
  uint64_t context;
} AccirContext;

// A type. Its context owns it.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirType;

// A list of operations. Its region owns it, and otherwise the caller does.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirBlock;

// A file, a line and a column, or no place at all.
typedef struct {
  uint64_t context;
  uint64_t file;
  uint32_t line;
  uint32_t column;
} AccirLocation;

// A list of blocks. Its operation owns it, and otherwise the caller does.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirRegion;

// An operation's result or a block's argument.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirValue;

// A `builtin.module`. Its owner destroys it.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirModule;

// A list of passes. The caller owns it.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirPassManager;

// A parsed directive. The caller owns it.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirDirective;

// A use of a value: an operation, and a position among its operands.
typedef struct {
  uint64_t context;
  uint64_t operation;
  uint32_t position;
} AccirOpOperand;

// The symbols of an operation such as a module. It follows every edit, and holds no memory.
typedef struct {
  uint64_t context;
  uint64_t id;
} AccirSymbolTable;

// Tells the handlers of a context apart. It is never 0.
typedef uint64_t AccirDiagnosticHandlerID;

// A fault in source text or in IR. Its strings last only while the handler runs.
typedef struct {
  AccirDiagnosticSeverity severity;
  AccirLocation location;
  // What `accir explain` takes, such as `A0101`. A fault in IR has none.
  AccirStringRef code;
  // What is wrong, in a sentence.
  AccirStringRef message;
  // The message with its source lines, notes and advice, as the command shows it.
  AccirStringRef rendered;
} AccirDiagnostic;

// Takes a diagnostic. If it gives a failure, the handler that was attached before it is asked.
typedef AccirLogicalResult (*AccirDiagnosticHandler)(AccirDiagnostic diagnostic, void *user_data);

// Frees a handler's user data.
typedef void (*AccirUserDataDeleter)(void *user_data);

// Takes a piece of text, which lasts only for the call.
typedef void (*AccirStringCallback)(AccirStringRef text, void *user_data);

// How to read source text. Each field is spelled as its flag takes it, and zero means the default.
typedef struct {
  // `-x`, such as `c` or `fortran`. By default the file's extension tells.
  AccirStringRef language;
  // `-std=`
  AccirStringRef standard;
  // `--target`
  AccirStringRef target;
  // `--device-type`
  AccirStringRef deviceType;
  ptrdiff_t numIncludeDirs;
  // `-I`
  const AccirStringRef *includeDirs;
  ptrdiff_t numDefines;
  // `-D`, each as `NAME` or `NAME=BODY`.
  const AccirStringRef *defines;
  // `--strict`
  bool strict;
} AccirSourceOptions;

// What a walk does after a visit: one of the `AccirWalkResult` constants.
typedef uint32_t AccirWalkResult;

// Visits an operation.
typedef AccirWalkResult (*AccirOperationWalkCallback)(AccirOperation op, void *user_data);

// When a walk visits an operation: one of the `AccirWalk...Order` constants.
typedef uint32_t AccirWalkOrder;

// How to print operations. The caller owns it.
typedef struct {
  uint64_t id;
} AccirOpPrintingFlags;

// The parts of an operation that is yet to be created. It holds memory from the first addition
// until `accirOperationCreate`, and must not be copied in between.
typedef struct {
  AccirStringRef name;
  AccirLocation location;
  void *parts;
} AccirOperationState;

// Goes on.
#define AccirWalkResultAdvance 0

// Ends the walk.
#define AccirWalkResultInterrupt 1

// Goes on, but not into the operation just visited.
#define AccirWalkResultSkip 2

// Before its contents.
#define AccirWalkPreOrder 0

// After its contents.
#define AccirWalkPostOrder 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// How many attributes an operation has, inherent and discardable.
ptrdiff_t accirOperationGetNumAttributes(AccirOperation op);

// One of an operation's attributes. They are in the order in which they were set.
AccirNamedAttribute accirOperationGetAttribute(AccirOperation op, ptrdiff_t position);

// An operation's attribute of this name, or null.
AccirAttribute accirOperationGetAttributeByName(AccirOperation op, AccirStringRef name);

// Adds or replaces an attribute.
AccirLogicalResult accirOperationSetAttributeByName(AccirOperation op,
                                                    AccirStringRef name,
                                                    AccirAttribute attribute);

// Removes an attribute, and tells whether it was there.
bool accirOperationRemoveAttributeByName(AccirOperation op, AccirStringRef name);

// How many discardable attributes an operation has.
ptrdiff_t accirOperationGetNumDiscardableAttributes(AccirOperation op);

// One of an operation's discardable attributes. They are in the order in which they were set.
AccirNamedAttribute accirOperationGetDiscardableAttribute(AccirOperation op, ptrdiff_t position);

// An operation's discardable attribute of this name, or null.
AccirAttribute accirOperationGetDiscardableAttributeByName(AccirOperation op, AccirStringRef name);

// Adds or replaces a discardable attribute.
AccirLogicalResult accirOperationSetDiscardableAttributeByName(AccirOperation op,
                                                               AccirStringRef name,
                                                               AccirAttribute attribute);

// Removes a discardable attribute, and tells whether it was there.
bool accirOperationRemoveDiscardableAttributeByName(AccirOperation op, AccirStringRef name);

// Whether an operation declares an inherent attribute of this name, set or not.
bool accirOperationHasInherentAttributeByName(AccirOperation op, AccirStringRef name);

// An operation's inherent attribute of this name, or null.
AccirAttribute accirOperationGetInherentAttributeByName(AccirOperation op, AccirStringRef name);

// Adds or replaces an inherent attribute.
AccirLogicalResult accirOperationSetInherentAttributeByName(AccirOperation op,
                                                            AccirStringRef name,
                                                            AccirAttribute attribute);

// Pairs an attribute with a name.
AccirNamedAttribute accirNamedAttributeGet(AccirIdentifier name, AccirAttribute attribute);

// The attribute that MLIR spells as `text`, such as `[#acc.device_type<none>]`.
AccirAttribute accirAttributeParseGet(AccirContext context, AccirStringRef text);

// The context that an attribute is in.
AccirContext accirAttributeGetContext(AccirAttribute attribute);

// The type of a number or of dense elements, and otherwise `none`.
AccirType accirAttributeGetType(AccirAttribute attribute);

// `unit`.
AccirAttribute accirUnitAttrGet(AccirContext context);

// `true` or `false`.
AccirAttribute accirBoolAttrGet(AccirContext context, bool value);

// An integer or an index. The value must fit the type, with or without a sign.
AccirAttribute accirIntegerAttrGet(AccirType ty, int64_t value);

// Whether an attribute is an integer, an index or a truth value.
bool accirAttributeIsAInteger(AccirAttribute attribute);

// The value of an integer, with its sign. It must fit 64 bits.
int64_t accirIntegerAttrGetValueInt(AccirAttribute attribute);

// The number of a floating-point type that is nearest to `value`.
AccirAttribute accirFloatAttrDoubleGet(AccirContext context, AccirType ty, double value);

// Whether an attribute is a floating-point number.
bool accirAttributeIsAFloat(AccirAttribute attribute);

// The `double` nearest to a floating-point number, or a NaN on failure.
double accirFloatAttrGetValueDouble(AccirAttribute attribute);

// A string of any bytes, which are copied.
AccirAttribute accirStringAttrGet(AccirContext context, AccirStringRef value);

// Whether an attribute is a string.
bool accirAttributeIsAString(AccirAttribute attribute);

// The bytes of a string.
AccirStringRef accirStringAttrGetValue(AccirAttribute attribute);

// A reference to the symbol of this name.
AccirAttribute accirFlatSymbolRefAttrGet(AccirContext context, AccirStringRef name);

// Whether an attribute is a reference to a symbol.
bool accirAttributeIsAFlatSymbolRef(AccirAttribute attribute);

// The name of the symbol that an attribute refers to.
AccirStringRef accirFlatSymbolRefAttrGetValue(AccirAttribute attribute);

// A type as an attribute.
AccirAttribute accirTypeAttrGet(AccirType ty);

// Whether an attribute is a type.
bool accirAttributeIsAType(AccirAttribute attribute);

// The type that an attribute is.
AccirType accirTypeAttrGetValue(AccirAttribute attribute);

// A list of attributes.
AccirAttribute accirArrayAttrGet(AccirContext context,
                                 ptrdiff_t numElements,
                                 const AccirAttribute *elements);

// Whether an attribute is a list of attributes.
bool accirAttributeIsAArray(AccirAttribute attribute);

// The length of a list of attributes.
ptrdiff_t accirArrayAttrGetNumElements(AccirAttribute attribute);

// An element of a list of attributes.
AccirAttribute accirArrayAttrGetElement(AccirAttribute attribute, ptrdiff_t position);

// `array<i32: ...>`, as `operandSegmentSizes` is.
AccirAttribute accirDenseI32ArrayGet(AccirContext context, ptrdiff_t size, const int32_t *values);

// An empty block, which the caller owns. Unlike MLIR's, it needs a context. Arguments have no
// locations, so `locations` may be null.
AccirBlock accirBlockCreate(AccirContext context,
                            ptrdiff_t numArguments,
                            const AccirType *types,
                            const AccirLocation *locations);

// Frees a block and all that is in it. Fails if anything outside uses it or its values.
AccirLogicalResult accirBlockDestroy(AccirBlock block);

// Takes a block out of its region. The caller then owns it.
AccirLogicalResult accirBlockDetach(AccirBlock block);

// The operation whose region holds a block, or null.
AccirOperation accirBlockGetParentOperation(AccirBlock block);

// The region that holds a block, or null.
AccirRegion accirBlockGetParentRegion(AccirBlock block);

// The block after this one in its region, or null.
AccirBlock accirBlockGetNextInRegion(AccirBlock block);

// A block's first operation, or null.
AccirOperation accirBlockGetFirstOperation(AccirBlock block);

// A block's last operation if that is a terminator, or null.
AccirOperation accirBlockGetTerminator(AccirBlock block);

// Gives an operation to a block, at its end.
AccirLogicalResult accirBlockAppendOwnedOperation(AccirBlock block, AccirOperation op);

// Gives an operation to a block, at a position from 0 to the number of its operations.
AccirLogicalResult accirBlockInsertOwnedOperation(AccirBlock block,
                                                  ptrdiff_t position,
                                                  AccirOperation op);

// Gives an operation to a block, after `reference`, or at the start if that is null.
AccirLogicalResult accirBlockInsertOwnedOperationAfter(AccirBlock block,
                                                       AccirOperation reference,
                                                       AccirOperation op);

// Gives an operation to a block, before `reference`, or at the end if that is null.
AccirLogicalResult accirBlockInsertOwnedOperationBefore(AccirBlock block,
                                                        AccirOperation reference,
                                                        AccirOperation op);

// How many arguments a block has.
ptrdiff_t accirBlockGetNumArguments(AccirBlock block);

// One of a block's arguments.
AccirValue accirBlockGetArgument(AccirBlock block, ptrdiff_t position);

// Gives a block one more argument. Its location is not kept.
AccirValue accirBlockAddArgument(AccirBlock block, AccirType ty, AccirLocation location);

// Why this thread's latest call failed, or an empty string if it did not. The text lasts until the
// next call. Null tests, equality and `accirStringRef` functions do not count as calls.
AccirStringRef accirGetLastError(void);

// Whether the handle is null.
bool accirContextIsNull(AccirContext context);

// Whether both handles stand for the same thing.
bool accirContextEqual(AccirContext left, AccirContext right);

// Whether the handle is null.
bool accirLocationIsNull(AccirLocation location);

// Whether both handles stand for the same thing.
bool accirLocationEqual(AccirLocation left, AccirLocation right);

// Whether the handle is null.
bool accirModuleIsNull(AccirModule module);

// Whether both handles stand for the same thing.
bool accirModuleEqual(AccirModule left, AccirModule right);

// Whether the handle is null.
bool accirOperationIsNull(AccirOperation operation);

// Whether both handles stand for the same thing.
bool accirOperationEqual(AccirOperation left, AccirOperation right);

// Whether the handle is null.
bool accirRegionIsNull(AccirRegion region);

// Whether both handles stand for the same thing.
bool accirRegionEqual(AccirRegion left, AccirRegion right);

// Whether the handle is null.
bool accirBlockIsNull(AccirBlock block);

// Whether both handles stand for the same thing.
bool accirBlockEqual(AccirBlock left, AccirBlock right);

// Whether the handle is null.
bool accirValueIsNull(AccirValue value);

// Whether both handles stand for the same thing.
bool accirValueEqual(AccirValue left, AccirValue right);

// Whether the handle is null.
bool accirTypeIsNull(AccirType ty);

// Whether both handles stand for the same thing.
bool accirTypeEqual(AccirType left, AccirType right);

// Whether the handle is null.
bool accirAttributeIsNull(AccirAttribute attribute);

// Whether both handles stand for the same thing.
bool accirAttributeEqual(AccirAttribute left, AccirAttribute right);

// Whether the handle is null.
bool accirIdentifierIsNull(AccirIdentifier identifier);

// Whether both handles stand for the same thing.
bool accirIdentifierEqual(AccirIdentifier left, AccirIdentifier right);

// Whether the handle is null.
bool accirPassManagerIsNull(AccirPassManager passManager);

// Whether the handle is null.
bool accirDirectiveIsNull(AccirDirective directive);

// Whether the handle is null.
bool accirOpOperandIsNull(AccirOpOperand operand);

// Whether the handle is null.
bool accirSymbolTableIsNull(AccirSymbolTable table);

// A new context, which the caller owns.
AccirContext accirContextCreate(void);

// Frees a context and all that is in it.
AccirLogicalResult accirContextDestroy(AccirContext context);

// Sets whether operations that accir does not declare can be created. At first they can.
AccirLogicalResult accirContextSetAllowUnregisteredDialects(AccirContext context, bool allow);

// Whether operations that accir does not declare can be created.
bool accirContextGetAllowUnregisteredDialects(AccirContext context);

// Whether accir declares an operation of this name, and so verifies it.
bool accirContextIsRegisteredOperation(AccirContext context, AccirStringRef name);

// A module with an empty body, which the caller owns.
AccirModule accirModuleCreateEmpty(AccirLocation location);

// Frees a module and all that is in it.
AccirLogicalResult accirModuleDestroy(AccirModule module);

// The context that a module is in.
AccirContext accirModuleGetContext(AccirModule module);

// A module's one block.
AccirBlock accirModuleGetBody(AccirModule module);

// A module as an operation.
AccirOperation accirModuleGetOperation(AccirModule module);

// An operation as a module, or null if it is none.
AccirModule accirModuleFromOperation(AccirOperation op);

// The identifier for a string, which is copied.
AccirIdentifier accirIdentifierGet(AccirContext context, AccirStringRef text);

// An identifier's string.
AccirStringRef accirIdentifierStr(AccirIdentifier identifier);

// The context that an identifier is in.
AccirContext accirIdentifierGetContext(AccirIdentifier identifier);

// Sends a context's diagnostics to `handler`. With no handler, nothing is printed.
// `deleteUserData`, unless it is null, is called when the handler is detached or the context goes.
AccirDiagnosticHandlerID accirContextAttachDiagnosticHandler(AccirContext context,
                                                             AccirDiagnosticHandler handler,
                                                             void *userData,
                                                             AccirUserDataDeleter deleteUserData);

// Stops sending diagnostics to a handler.
AccirLogicalResult accirContextDetachDiagnosticHandler(AccirContext context,
                                                       AccirDiagnosticHandlerID id);

// A diagnostic's `location`.
AccirLocation accirDiagnosticGetLocation(AccirDiagnostic diagnostic);

// A diagnostic's `severity`.
AccirDiagnosticSeverity accirDiagnosticGetSeverity(AccirDiagnostic diagnostic);

// Prints a diagnostic's `message`.
AccirLogicalResult accirDiagnosticPrint(AccirDiagnostic diagnostic,
                                        AccirStringCallback callback,
                                        void *userData);

// Parses a directive, with or without its sentinel, in the spelling of `c` or `fortran`. The
// caller owns it. Errors go to the diagnostic handlers, and then the directive is null.
AccirDirective accirDirectiveCreateParse(AccirContext context,
                                         AccirStringRef text,
                                         AccirStringRef language);

// Frees a directive.
AccirLogicalResult accirDirectiveDestroy(AccirDirective directive);

// Checks the rules that need no host code: which clauses may stand on a directive, and together.
// Diagnostics go to the handlers, and an error is a failure.
AccirLogicalResult accirDirectiveCheck(AccirDirective directive);

// A directive's name, such as `parallel loop`.
AccirStringRef accirDirectiveGetName(AccirDirective directive);

// How many clauses a directive has. The list after `wait` or `cache` is a clause of that name.
ptrdiff_t accirDirectiveGetNumClauses(AccirDirective directive);

// A clause's name in today's spelling, such as `copy` for `pcopy`.
AccirStringRef accirDirectiveGetClauseName(AccirDirective directive, ptrdiff_t position);

// How many expressions and variables a clause has.
ptrdiff_t accirDirectiveGetClauseNumArguments(AccirDirective directive, ptrdiff_t position);

// The text of one of a clause's expressions or variables.
AccirStringRef accirDirectiveGetClauseArgument(AccirDirective directive,
                                               ptrdiff_t position,
                                               ptrdiff_t argument);

// Prints a directive in today's spelling, without a sentinel.
AccirLogicalResult accirDirectivePrint(AccirDirective directive,
                                       AccirStringCallback callback,
                                       void *userData);

// The verified IR of `text`, which is the contents of a file called `name`. The caller owns the
// module. Diagnostics go to the handlers, and after an error the module is null. `options` may be
// null.
AccirModule accirModuleCreateLower(AccirContext context,
                                   AccirStringRef name,
                                   AccirStringRef text,
                                   const AccirSourceOptions *options);

// As `accirModuleCreateLower`, for the file at `path`.
AccirModule accirModuleCreateLowerFromFile(AccirContext context,
                                           AccirStringRef path,
                                           const AccirSourceOptions *options);

// Checks source text without lowering it. Diagnostics go to the handlers, and an error is a failure.
AccirLogicalResult accirCheck(AccirContext context,
                              AccirStringRef name,
                              AccirStringRef text,
                              const AccirSourceOptions *options);

// As `accirCheck`, for the file at `path`.
AccirLogicalResult accirCheckFile(AccirContext context,
                                  AccirStringRef path,
                                  const AccirSourceOptions *options);

// No place in any source.
AccirLocation accirLocationUnknownGet(AccirContext context);

// A place in a file. Lines and columns count from 1.
AccirLocation accirLocationFileLineColGet(AccirContext context,
                                          AccirStringRef filename,
                                          uint32_t line,
                                          uint32_t column);

// The context that a location is in.
AccirContext accirLocationGetContext(AccirLocation location);

// The name of a location's file, which is empty if the place is unknown.
AccirIdentifier accirLocationFileLineColRangeGetFilename(AccirLocation location);

// A location's line, or 0 if the place is unknown.
ptrdiff_t accirLocationFileLineColRangeGetStartLine(AccirLocation location);

// A location's column, or 0 if the place is unknown.
ptrdiff_t accirLocationFileLineColRangeGetStartColumn(AccirLocation location);

// A copy of an operation and all inside it. It is in no block, and the caller owns it.
AccirOperation accirOperationClone(AccirOperation op);

// Frees an operation and all inside it, in a block or not. Fails if a result is still used.
AccirLogicalResult accirOperationDestroy(AccirOperation op);

// Takes an operation out of its block. The caller then owns it.
AccirLogicalResult accirOperationRemoveFromParent(AccirOperation op);

// Moves an operation to just before another.
AccirLogicalResult accirOperationMoveBefore(AccirOperation op, AccirOperation other);

// Moves an operation to just after another.
AccirLogicalResult accirOperationMoveAfter(AccirOperation op, AccirOperation other);

// Whether an operation comes before another, which must be in the same block.
bool accirOperationIsBeforeInBlock(AccirOperation op, AccirOperation other);

// The context that an operation is in.
AccirContext accirOperationGetContext(AccirOperation op);

// An operation's full name, such as `acc.parallel`.
AccirIdentifier accirOperationGetName(AccirOperation op);

// Where an operation came from.
AccirLocation accirOperationGetLocation(AccirOperation op);

// Changes where an operation is said to come from.
AccirLogicalResult accirOperationSetLocation(AccirOperation op, AccirLocation location);

// The block that holds an operation, or null.
AccirBlock accirOperationGetBlock(AccirOperation op);

// The operation whose region holds an operation, or null.
AccirOperation accirOperationGetParentOperation(AccirOperation op);

// The operation after this one in its block, or null.
AccirOperation accirOperationGetNextInBlock(AccirOperation op);

// How many regions an operation has.
ptrdiff_t accirOperationGetNumRegions(AccirOperation op);

// One of an operation's regions.
AccirRegion accirOperationGetRegion(AccirOperation op, ptrdiff_t position);

// An operation's first region, or null.
AccirRegion accirOperationGetFirstRegion(AccirOperation op);

// How many operands an operation has.
ptrdiff_t accirOperationGetNumOperands(AccirOperation op);

// One of an operation's operands.
AccirValue accirOperationGetOperand(AccirOperation op, ptrdiff_t position);

// Changes one of an operation's operands.
AccirLogicalResult accirOperationSetOperand(AccirOperation op,
                                            ptrdiff_t position,
                                            AccirValue value);

// How many results an operation has.
ptrdiff_t accirOperationGetNumResults(AccirOperation op);

// One of an operation's results.
AccirValue accirOperationGetResult(AccirOperation op, ptrdiff_t position);

// How many successors an operation has.
ptrdiff_t accirOperationGetNumSuccessors(AccirOperation op);

// One of an operation's successors.
AccirBlock accirOperationGetSuccessor(AccirOperation op, ptrdiff_t position);

// Changes one of an operation's successors.
AccirLogicalResult accirOperationSetSuccessor(AccirOperation op,
                                              ptrdiff_t position,
                                              AccirBlock block);

// Whether an operation and all inside it are valid. Each fault goes to the diagnostic handlers.
bool accirOperationVerify(AccirOperation op);

// Visits an operation and all inside it. The callback may edit the IR, and erase any operation.
AccirLogicalResult accirOperationWalk(AccirOperation op,
                                      AccirOperationWalkCallback callback,
                                      void *userData,
                                      AccirWalkOrder order);

// A pass manager with no passes, for any operation. The caller owns it.
AccirPassManager accirPassManagerCreate(AccirContext context);

// Frees a pass manager.
AccirLogicalResult accirPassManagerDestroy(AccirPassManager manager);

// Replaces the passes with a pipeline such as `builtin.module(acc-emulate,strip-debuginfo)`.
AccirLogicalResult accirParsePassPipeline(AccirPassManager manager, AccirStringRef pipeline);

// Prints the pipeline.
AccirLogicalResult accirPrintPassPipeline(AccirPassManager manager,
                                          AccirStringCallback callback,
                                          void *userData);

// Sets whether the IR is verified after each pass, as at first it is.
AccirLogicalResult accirPassManagerEnableVerifier(AccirPassManager manager, bool enable);

// Runs the passes. Each fault goes to the diagnostic handlers.
AccirLogicalResult accirPassManagerRunOnOp(AccirPassManager manager, AccirOperation op);

// The flags for the short form, with no locations.
AccirOpPrintingFlags accirOpPrintingFlagsCreate(void);

// Frees flags.
AccirLogicalResult accirOpPrintingFlagsDestroy(AccirOpPrintingFlags flags);

// Sets whether each operation's location is printed. `prettyForm` changes nothing.
AccirLogicalResult accirOpPrintingFlagsEnableDebugInfo(AccirOpPrintingFlags flags,
                                                       bool enable,
                                                       bool prettyForm);

// Asks for the generic form, which any MLIR tool reads.
AccirLogicalResult accirOpPrintingFlagsPrintGenericOpForm(AccirOpPrintingFlags flags);

// Saves verifying the operation before it is printed.
AccirLogicalResult accirOpPrintingFlagsAssumeVerified(AccirOpPrintingFlags flags);

// Prints an operation and all inside it. One that is not valid is printed in the generic form.
AccirLogicalResult accirOperationPrint(AccirOperation op,
                                       AccirStringCallback callback,
                                       void *userData);

// Prints an operation as the flags say.
AccirLogicalResult accirOperationPrintWithFlags(AccirOperation op,
                                                AccirOpPrintingFlags flags,
                                                AccirStringCallback callback,
                                                void *userData);

// Prints a block's label and operations.
AccirLogicalResult accirBlockPrint(AccirBlock block, AccirStringCallback callback, void *userData);

// Prints the operation that defines a value, or which argument it is.
AccirLogicalResult accirValuePrint(AccirValue value, AccirStringCallback callback, void *userData);

// Prints a type.
AccirLogicalResult accirTypePrint(AccirType ty, AccirStringCallback callback, void *userData);

// Prints an attribute.
AccirLogicalResult accirAttributePrint(AccirAttribute attribute,
                                       AccirStringCallback callback,
                                       void *userData);

// Prints a location.
AccirLogicalResult accirLocationPrint(AccirLocation location,
                                      AccirStringCallback callback,
                                      void *userData);

// Prints an operation to standard error.
AccirLogicalResult accirOperationDump(AccirOperation op);

// Prints a value to standard error.
AccirLogicalResult accirValueDump(AccirValue value);

// Prints a type to standard error.
AccirLogicalResult accirTypeDump(AccirType ty);

// Prints an attribute to standard error.
AccirLogicalResult accirAttributeDump(AccirAttribute attribute);

// An empty region, which the caller owns. Unlike MLIR's, it needs a context.
AccirRegion accirRegionCreate(AccirContext context);

// Frees a region that the caller owns, and all that is in it.
AccirLogicalResult accirRegionDestroy(AccirRegion region);

// A region's first block, or null.
AccirBlock accirRegionGetFirstBlock(AccirRegion region);

// The region after this one in its operation, or null.
AccirRegion accirRegionGetNextInOperation(AccirRegion region);

// Gives a block to a region, at its end.
AccirLogicalResult accirRegionAppendOwnedBlock(AccirRegion region, AccirBlock block);

// Gives a block to a region, at a position from 0 to the number of its blocks.
AccirLogicalResult accirRegionInsertOwnedBlock(AccirRegion region,
                                               ptrdiff_t position,
                                               AccirBlock block);

// Gives a block to a region, after `reference`, or at the start if that is null.
AccirLogicalResult accirRegionInsertOwnedBlockAfter(AccirRegion region,
                                                    AccirBlock reference,
                                                    AccirBlock block);

// Gives a block to a region, before `reference`, or at the end if that is null.
AccirLogicalResult accirRegionInsertOwnedBlockBefore(AccirRegion region,
                                                     AccirBlock reference,
                                                     AccirBlock block);

// A state with no parts. The name must last until the operation is created.
AccirOperationState accirOperationStateGet(AccirStringRef name, AccirLocation location);

// Adds results of these types.
AccirLogicalResult accirOperationStateAddResults(AccirOperationState *state,
                                                 ptrdiff_t n,
                                                 const AccirType *results);

// Adds operands.
AccirLogicalResult accirOperationStateAddOperands(AccirOperationState *state,
                                                  ptrdiff_t n,
                                                  const AccirValue *operands);

// Adds regions that the caller owns. The operation takes their blocks, and they are destroyed.
AccirLogicalResult accirOperationStateAddOwnedRegions(AccirOperationState *state,
                                                      ptrdiff_t n,
                                                      const AccirRegion *regions);

// Adds successors.
AccirLogicalResult accirOperationStateAddSuccessors(AccirOperationState *state,
                                                    ptrdiff_t n,
                                                    const AccirBlock *successors);

// Adds attributes.
AccirLogicalResult accirOperationStateAddAttributes(AccirOperationState *state,
                                                    ptrdiff_t n,
                                                    const AccirNamedAttribute *attributes);

// An operation that is in no block, and that the caller owns. The state's memory is freed whether
// or not this succeeds. Regions that accir declares for the name and that were not added are empty.
AccirOperation accirOperationCreate(AccirOperationState *state);

// Refers to `length` bytes.
AccirStringRef accirStringRefCreate(const char *data, size_t length);

// Refers to the bytes before a zero. A null pointer is the empty string.
AccirStringRef accirStringRefCreateFromCString(const char *text);

// Whether two strings have the same bytes.
bool accirStringRefEqual(AccirStringRef left, AccirStringRef right);

// Whether a call succeeded.
bool accirLogicalResultIsSuccess(AccirLogicalResult result);

// Whether a call failed.
bool accirLogicalResultIsFailure(AccirLogicalResult result);

// Success, as a diagnostic handler may give it.
AccirLogicalResult accirLogicalResultSuccess(void);

// Failure, as a diagnostic handler may give it.
AccirLogicalResult accirLogicalResultFailure(void);

// The table of an operation such as a module, or null if it has none.
AccirSymbolTable accirSymbolTableCreate(AccirOperation op);

// Does nothing, since a table holds no memory.
AccirLogicalResult accirSymbolTableDestroy(AccirSymbolTable table);

// The operation in `table` that defines a symbol, or null.
AccirOperation accirSymbolTableLookup(AccirSymbolTable table, AccirStringRef name);

// Moves an operation to the end of `table`, renamed if its name is taken. Gives its name.
AccirAttribute accirSymbolTableInsert(AccirSymbolTable table, AccirOperation op);

// Frees one of a table's operations.
AccirLogicalResult accirSymbolTableErase(AccirSymbolTable table, AccirOperation op);

// Makes the references to one symbol, in and inside `from`, name another.
AccirLogicalResult accirSymbolTableReplaceAllSymbolUses(AccirStringRef oldSymbol,
                                                        AccirStringRef newSymbol,
                                                        AccirOperation from);

// The type that MLIR spells as `text`, such as `!llvm.array<4 x f64>`.
AccirType accirTypeParseGet(AccirContext context, AccirStringRef text);

// The context that a type is in.
AccirContext accirTypeGetContext(AccirType ty);

// The signless integer type of this width.
AccirType accirIntegerTypeGet(AccirContext context, uint32_t width);

// Whether a type is a signless integer.
bool accirTypeIsAInteger(AccirType ty);

// The bits of a signless integer type.
ptrdiff_t accirIntegerTypeGetWidth(AccirType ty);

// `index`.
AccirType accirIndexTypeGet(AccirContext context);

// `f32`.
AccirType accirF32TypeGet(AccirContext context);

// `f64`.
AccirType accirF64TypeGet(AccirContext context);

// The type of a `func.func`.
AccirType accirFunctionTypeGet(AccirContext context,
                               ptrdiff_t numInputs,
                               const AccirType *inputs,
                               ptrdiff_t numResults,
                               const AccirType *results);

// The context that a value is in.
AccirContext accirValueGetContext(AccirValue value);

// A value's type.
AccirType accirValueGetType(AccirValue value);

// Whether a value is an operation's result.
bool accirValueIsAOpResult(AccirValue value);

// Whether a value is a block's argument.
bool accirValueIsABlockArgument(AccirValue value);

// The operation whose result a value is.
AccirOperation accirOpResultGetOwner(AccirValue value);

// Which result of its operation a value is.
ptrdiff_t accirOpResultGetResultNumber(AccirValue value);

// The block whose argument a value is.
AccirBlock accirBlockArgumentGetOwner(AccirValue value);

// Which argument of its block a value is.
ptrdiff_t accirBlockArgumentGetArgNumber(AccirValue value);

// How many operands name a value.
ptrdiff_t accirValueGetNumUses(AccirValue value);

// A value's first use, or null.
AccirOpOperand accirValueGetFirstUse(AccirValue value);

// The next use of the same value, or null. A loop may fetch it, and then change this one.
AccirOpOperand accirOpOperandGetNextUse(AccirOpOperand operand);

// The value that an operand names.
AccirValue accirOpOperandGetValue(AccirOpOperand operand);

// The operation that has an operand.
AccirOperation accirOpOperandGetOwner(AccirOpOperand operand);

// An operand's position.
ptrdiff_t accirOpOperandGetOperandNumber(AccirOpOperand operand);

// Makes every use of `of` a use of `with`.
AccirLogicalResult accirValueReplaceAllUsesOfWith(AccirValue of, AccirValue with);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACCIR_H */
