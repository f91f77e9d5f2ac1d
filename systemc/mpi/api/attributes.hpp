#pragma once

#include <mpi.h>

#include <list>
#include <memory>

namespace ouro::mpi {

/// Which language has stored a value. MPICH's Fortran library passes these numbers.
enum class AttributeForm : int { pointer = 0, address = 1, integer = 3 };  // NOLINT(performance-enum-size)

/// A key of the program's own. The functions for communicators, datatypes and windows are of one type.
struct AttributeKey {
    using Copy = MPI_Comm_copy_attr_function;
    using Delete = MPI_Comm_delete_attr_function;
    using CopyProxy = int(Copy*, int handle, int key, void* state, AttributeForm, void* value, void** copy, int* flag);
    using DeleteProxy = int(Delete*, int handle, int key, AttributeForm, void* value, void* state);

    int null_handle;  ///< Of the kind of object that it is for.
    Copy* copy;
    Delete* release;
    void* state;
    /// These call functions that are written in another language.
    CopyProxy* copy_proxy = nullptr;
    DeleteProxy* delete_proxy = nullptr;
    int number = MPI_KEYVAL_INVALID;
};

/// What the program has attached to one object. `handle` is that object's. All throw if a key's function fails.
class Attributes {
public:
    void set(int handle, const AttributeKey& key, void* value, AttributeForm form);
    /// False if there is none.
    bool get(const AttributeKey& key, void*& value, AttributeForm form);
    void remove(int handle, const AttributeKey& key);
    /// The newest first.
    void clear(int handle);
    [[nodiscard]] Attributes copied(int handle);

private:
    struct Attribute {
        const AttributeKey* key;
        void* value;
        AttributeForm form;

        /// C sees a number from Fortran through a pointer.
        void* as_pointer() { return form == AttributeForm::pointer ? value : static_cast<void*>(&value); }
    };

    std::list<Attribute> attributes_;
};

}  // namespace ouro::mpi
