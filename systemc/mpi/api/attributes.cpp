#include "mpi/api/attributes.hpp"

#include "mpi/api/mpi_error.hpp"

namespace ouro::mpi {

void Attributes::set(int handle, const AttributeKey& key, void* value, AttributeForm form) {
    remove(handle, key);
    attributes_.push_back({&key, value, form});
}

bool Attributes::get(const AttributeKey& key, void*& value, AttributeForm form) {
    const auto found = std::ranges::find(attributes_, &key, &Attribute::key);
    if (found == attributes_.end()) return false;
    value = form == AttributeForm::pointer ? found->as_pointer() : found->value;
    return true;
}

void Attributes::remove(int handle, const AttributeKey& key) {
    const auto found = std::ranges::find(attributes_, &key, &Attribute::key);
    if (found == attributes_.end()) return;
    if (key.release != nullptr) {
        const int code = key.delete_proxy != nullptr
                             ? key.delete_proxy(key.release, handle, key.number, found->form, found->value, key.state)
                             : key.release(handle, key.number, found->as_pointer(), key.state);
        require(code == MPI_SUCCESS, code, "an attribute's own function has refused to delete it");
    }
    attributes_.remove_if([&](const Attribute& attribute) { return attribute.key == &key; });
}

void Attributes::clear(int handle) {
    while (!attributes_.empty()) remove(handle, *attributes_.back().key);
}

Attributes Attributes::copied(int handle) {
    Attributes copies;
    for (Attribute& attribute : attributes_) {
        const AttributeKey& key = *attribute.key;
        if (key.copy == nullptr) continue;
        void* copy = nullptr;
        int is_copied = 0;
        const int code = key.copy_proxy != nullptr
                             ? key.copy_proxy(key.copy, handle, key.number, key.state, attribute.form, attribute.value,
                                              &copy, &is_copied)
                             : key.copy(handle, key.number, key.state, attribute.as_pointer(), &copy, &is_copied);
        require(code == MPI_SUCCESS, code, "an attribute's own function has refused to copy it");
        if (is_copied != 0)
            copies.attributes_.push_back(
                {&key, copy, key.copy_proxy != nullptr ? attribute.form : AttributeForm::pointer});
    }
    return copies;
}

}  // namespace ouro::mpi
