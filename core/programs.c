// The type Program: a list of instructions that runs on arrays, one block of elements at a time.
//
// The registers are numbered: the inputs, the result, and then scratch memory that fits the first cache.
#include "instructions.h"
#include "module.h"

#include <string.h>
#include <structmember.h>

enum {
    MOST_INPUTS = 8,
    MOST_REGISTERS = 256,
    SCRATCH_BYTES = 40 << 10,
    LONGEST_BLOCK = 1024,
    MOST_DOUBTS = 1 << 14
};
enum { ANY_DIRECTION = ROUND_TOWARD_ZERO + 1 };
enum { SHORT_CALL = 1 << 12 };  // elements that are not worth releasing the GIL for

#define WIDTH(T) (sizeof(T) == sizeof(none) ? 0 : sizeof(T))
#define DESCRIBE(name, To, A, B, C, D, result) {#name, {WIDTH(To), WIDTH(A), WIDTH(B), WIDTH(C), WIDTH(D)}},
static const struct {
    const char *name;
    size_t widths[1 + OPERANDS];
} KINDS[] = {INSTRUCTIONS(DESCRIBE)};

#define NUMBER(name, ...) KIND_##name,
enum { INSTRUCTIONS(NUMBER) KIND_COUNT, FIRST_FUNCTION = KIND_round };

struct instruction {
    u8 kind, direction, registers[1 + OPERANDS];  // the result's comes first
    u64 parameters[PARAMETERS];
    const void *table;
};

typedef struct {
    PyObject_HEAD
    PyObject *source;  // it keeps the tables alive
    struct instruction *code;
    size_t length, inputs, registers, block, bytes;  // `bytes` is of one element of every register
    int doubt,
        in_doubt;  // the mask of what is left to the rows, or -1, and what it holds for such an element
    u8 widths[MOST_REGISTERS];
} Program;

// Where the elements of one call lie. An input that is `fixed` has just one.
struct call {
    char *data[MOST_INPUTS + 1];
    bool fixed[MOST_INPUTS + 1];
    size_t count;
    npy_intp *doubts;
    size_t found, room;
};

static void repeat_first(char *data, size_t width, size_t count) {
    for (size_t filled = width; filled < count * width; filled *= 2)
        memcpy(data + filled, data, Py_MIN(filled, count * width - filled));
}

static void note_doubts(struct call *call, const u8 *doubts, int in_doubt, size_t start, size_t count) {
    for (const u8 *at = doubts; (at = memchr(at, in_doubt, count - (size_t)(at - doubts))); at++) {
        if (call->found < call->room) call->doubts[call->found] = (npy_intp)start + (at - doubts);
        call->found++;
    }
}

static size_t whole_lanes(size_t count) { return (count + LANES - 1) / LANES * LANES; }

// Stops once the doubts of one more block might not fit. Returns how many elements it did, or -1.
static Py_ssize_t execute(const Program *program, struct call *call) {
    size_t block = Py_MIN(program->block, whole_lanes(call->count)), out = program->inputs, done = 0;
    char *memory = PyMem_RawMalloc(block * program->bytes + LANES), *scratch[MOST_REGISTERS],
         *at[MOST_REGISTERS];
    if (!memory) return -1;
    char *next = memory + -(uintptr_t)memory % LANES;
    for (size_t r = 0; r < program->registers; next += block * program->widths[r++]) {
        at[r] = scratch[r] = next;
        if (r < out && call->fixed[r])
            repeat_first(memcpy(next, call->data[r], program->widths[r]), program->widths[r], block);
    }
    loop_list loops = IN_USE(program_loops)();
    u8 direction = ROUND_NEAREST;
    float_state before = enter_float_state(false);
    while (done < call->count && (!call->found || call->found + block <= call->room)) {
        size_t count = Py_MIN(block, call->count - done), padded = whole_lanes(count);
        for (size_t r = 0; r <= out; r++) {
            if (call->fixed[r]) continue;
            size_t width = program->widths[r];
            char *own = call->data[r] + done * width;
            at[r] = count == padded ? own : scratch[r];
            if (count != padded && r < out) memcpy(memset(at[r], 0, padded * width), own, count * width);
        }
        for (const struct instruction *each = program->code; each < program->code + program->length; each++) {
            const u8 *r = each->registers;
            if (each->direction != ANY_DIRECTION && each->direction != direction)
                set_direction(direction = each->direction);
            loops[each->kind](at[r[0]], at[r[1]], at[r[2]], at[r[3]], at[r[4]], each->parameters, each->table,
                              padded);
        }
        if (count != padded)
            memcpy(call->data[out] + done * program->widths[out], at[out], count * program->widths[out]);
        if (program->doubt >= 0) note_doubts(call, (u8 *)at[program->doubt], program->in_doubt, done, count);
        done += count;
    }
    leave_float_state(before);
    PyMem_RawFree(memory);
    return (Py_ssize_t)done;
}

static Py_ssize_t execute_without_gil(const Program *program, struct call *call) {
    PyThreadState *thread = call->count > SHORT_CALL ? PyEval_SaveThread() : NULL;
    Py_ssize_t done = execute(program, call);
    if (thread) PyEval_RestoreThread(thread);
    if (done < 0) PyErr_NoMemory();
    return done;
}

static bool take_array(const Program *program, struct call *call, size_t r, PyObject *object) {
    PyArrayObject *array = (PyArrayObject *)object;
    if (!PyArray_CheckExact(object) || !PyArray_ISCARRAY_RO(array) ||
        PyArray_ITEMSIZE(array) != program->widths[r] || PyDataType_REFCHK(PyArray_DESCR(array)))
        return false;
    call->data[r] = PyArray_DATA(array);
    call->fixed[r] = (size_t)PyArray_SIZE(array) != call->count;
    return !call->fixed[r] || (r < program->inputs && PyArray_SIZE(array) == 1);
}

static PyObject *run(PyObject *self, PyObject *const *arrays, Py_ssize_t given) {
    Program *program = (Program *)self;
    struct call call = {.room = program->doubt < 0 ? 0 : MOST_DOUBTS};
    bool fits = (size_t)given == program->inputs + 1 && PyArray_Check(arrays[0]) &&
                PyArray_ISWRITEABLE((PyArrayObject *)arrays[0]);
    if (fits) call.count = (size_t)PyArray_SIZE((PyArrayObject *)arrays[0]);
    for (size_t r = 0; fits && r <= program->inputs; r++)
        fits = take_array(program, &call, r, arrays[r == program->inputs ? 0 : r + 1]);
    if (!fits || !call.count) return PyErr_Format(PyExc_TypeError, "the arrays do not fit the program");
    npy_intp room = (npy_intp)call.room;
    PyObject *doubts = PyArray_SimpleNew(1, &room, NPY_INTP);
    if (!doubts) return NULL;
    call.doubts = PyArray_DATA((PyArrayObject *)doubts);
    Py_ssize_t done = execute_without_gil(program, &call);
    PyObject *result =
        done < 0 ? NULL : Py_BuildValue("nN", done, PySequence_GetSlice(doubts, 0, (Py_ssize_t)call.found));
    Py_DECREF(doubts);
    return result;
}

// The array whose shape the result has, if all others have that shape too, or none.
static PyArrayObject *leader(PyObject *const *inputs, size_t count) {
    PyArrayObject *found = NULL;
    for (size_t r = 0; r < count; r++) {
        PyArrayObject *array = (PyArrayObject *)inputs[r];
        if (!inputs[r] || !PyArray_CheckExact(inputs[r])) return NULL;
        if (!found || !PyArray_NDIM(found))
            found = array;
        else if (PyArray_NDIM(array) && !PyArray_SAMESHAPE(array, found))
            return NULL;
    }
    return found;
}

static PyObject *apply_to_arrays(Program *program, PyObject *const *inputs, PyArray_Descr *dtype,
                                 Py_ssize_t most) {
    PyArrayObject *shaped = leader(inputs, program->inputs);
    if (!shaped || !PyArray_SIZE(shaped) || PyArray_SIZE(shaped) > most) Py_RETURN_NONE;
    struct call call = {.count = (size_t)PyArray_SIZE(shaped)};
    for (size_t r = 0; r < program->inputs; r++)
        if (!take_array(program, &call, r, inputs[r])) Py_RETURN_NONE;
    Py_INCREF(dtype);
    PyObject *result = PyArray_NewFromDescr(&PyArray_Type, dtype, PyArray_NDIM(shaped), PyArray_DIMS(shaped),
                                            NULL, NULL, 0, NULL);
    if (!result) return NULL;
    bool fits = take_array(program, &call, program->inputs, result);
    Py_ssize_t done = fits ? execute_without_gil(program, &call) : 0;
    if (done > 0 && !call.found) return result;
    Py_DECREF(result);
    return done < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *apply(PyObject *self, PyObject *const *arguments, Py_ssize_t given) {
    Program *program = (Program *)self;
    if (given != 3 || !PyTuple_Check(arguments[0]) ||
        (size_t)PyTuple_GET_SIZE(arguments[0]) != program->inputs || !PyArray_DescrCheck(arguments[1]))
        return PyErr_Format(PyExc_TypeError, "apply takes a tuple of inputs, a dtype and a number");
    Py_ssize_t most = PyLong_AsSsize_t(arguments[2]);
    PyObject *inputs[MOST_INPUTS] = {0};
    for (size_t r = 0; r < program->inputs && !PyErr_Occurred(); r++) {
        PyObject *each = PyTuple_GET_ITEM(arguments[0], r);
        inputs[r] = PyArray_IsScalar(each, Generic) ? PyArray_FromScalar(each, NULL) : Py_NewRef(each);
    }
    PyObject *result =
        PyErr_Occurred() ? NULL : apply_to_arrays(program, inputs, (PyArray_Descr *)arguments[1], most);
    for (size_t r = 0; r < program->inputs; r++) Py_XDECREF(inputs[r]);
    return result;
}

// No instruction may reach past a register or a table, or write to an input.
static bool read_instruction(const Program *program, struct instruction *each, PyObject *item) {
    u8 *r = each->registers;
    unsigned long long p[PARAMETERS];
    const char *table;
    Py_ssize_t bytes;
    if (!PyTuple_Check(item) ||
        !PyArg_ParseTuple(item, "bb(bbbbb)(KKKK)y#", &each->kind, &each->direction, r, r + 1, r + 2, r + 3,
                          r + 4, p, p + 1, p + 2, p + 3, &table, &bytes))
        return false;
    if (each->kind >= KIND_COUNT || each->direction > ANY_DIRECTION || r[0] < program->inputs) return false;
    const size_t *widths = KINDS[each->kind].widths;
    for (size_t at = 0; at <= OPERANDS; at++)
        if (r[at] >= program->registers ||
            (widths[at] && (widths[at] != program->widths[r[at]] || (at && r[at] == r[0]))))
            return false;
    for (size_t at = 0; at < PARAMETERS; at++) each->parameters[at] = p[at];
    each->table = table;
    if (each->kind >= FIRST_FUNCTION) each->direction = ROUND_NEAREST;
    return strncmp(KINDS[each->kind].name, "look_up", 7) || (size_t)bytes == widths[0] << 8 * widths[1];
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *source;
    const char *widths;
    Py_ssize_t registers, inputs;
    int doubt, in_doubt;
    if (!PyArg_ParseTuple(arguments, "O!y#nip", &PyTuple_Type, &source, &widths, &registers, &inputs, &doubt,
                          &in_doubt))
        return NULL;
    Program *program = (Program *)type->tp_alloc(type, 0);
    if (!program) return NULL;
    program->source = Py_NewRef(source);
    program->length = (size_t)PyTuple_GET_SIZE(source), program->doubt = doubt, program->in_doubt = in_doubt;
    program->inputs = (size_t)inputs, program->registers = (size_t)registers;
    program->code = PyMem_Calloc(program->length, sizeof *program->code);
    bool fits = program->code && 0 < inputs && inputs <= MOST_INPUTS && inputs < registers &&
                registers <= MOST_REGISTERS && doubt < registers && (doubt < 0 || widths[doubt] == 1);
    for (size_t r = 0; fits && r < program->registers; r++) {
        program->bytes += program->widths[r] = (u8)widths[r];
        fits = widths[r] == 1 || widths[r] == 2 || widths[r] == 4 || widths[r] == 8;
    }
    for (size_t at = 0; fits && at < program->length; at++)
        fits = read_instruction(program, program->code + at, PyTuple_GET_ITEM(source, at));
    if (!fits) {
        Py_DECREF(program);
        return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ValueError, "the program is malformed");
    }
    for (program->block = LONGEST_BLOCK;
         program->block > 2 * LANES && program->block * program->bytes > SCRATCH_BYTES;)
        program->block /= 2;
    return (PyObject *)program;
}

static void destroy(PyObject *self) {
    Py_XDECREF(((Program *)self)->source);
    PyMem_Free(((Program *)self)->code);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef METHODS[] = {
    {"run", (PyCFunction)(void (*)(void))run, METH_FASTCALL,
     "run(out, *inputs): how many elements it did, and the places among them that are in doubt."},
    {"apply", (PyCFunction)(void (*)(void))apply, METH_FASTCALL,
     "apply(inputs, dtype, most): a new array, or None for a doubt, an awkward layout or over `most` "
     "elements."},
    {0},
};

static PyMemberDef MEMBERS[] = {
    {"length", T_PYSSIZET, offsetof(Program, length), READONLY, "The number of instructions."},
    {0},
};

static PyTypeObject PROGRAM = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "dtypespec_core.Program",
    .tp_doc =
        "Program(instructions, widths, inputs, doubt, in_doubt): see Graph.assemble in arrays/program.py.",
    .tp_basicsize = sizeof(Program),
    .tp_new = create,
    .tp_dealloc = destroy,
    .tp_methods = METHODS,
    .tp_members = MEMBERS,
};

// Valgrind, for one, rounds to nearest whatever it is told, and then no interval could be trusted.
static bool rounds_up(void) {
    float_state before = enter_float_state(true);
    volatile double one = 1, speck = 0x1p-100, sum = one + speck;
    leave_float_state(before);
    return sum > 1;
}

int add_programs(PyObject *module) {
    if (!rounds_up())
        return PyErr_SetString(PyExc_ImportError, "the processor does not round up when told to"), -1;
    PyObject *kinds = PyTuple_New(KIND_COUNT);
    for (size_t at = 0; kinds && at < KIND_COUNT; at++) {
        PyObject *kind = Py_BuildValue("sn", KINDS[at].name, (Py_ssize_t)KINDS[at].widths[0]);
        if (kind)
            PyTuple_SET_ITEM(kinds, at, kind);
        else
            Py_CLEAR(kinds);
    }
    int failed = PyModule_AddObjectRef(module, "INSTRUCTIONS", kinds) || PyModule_AddType(module, &PROGRAM);
    Py_XDECREF(kinds);
    return -failed;
}
