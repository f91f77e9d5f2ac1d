#pragma once

#include "mpi/api/window.hpp"

namespace ouro::mpi {

/// One rank's part in a file of the host's that a group has opened. Offsets count the elements of the view.
class File {
public:
    struct View {
        MPI_Offset start = 0;
        std::shared_ptr<Type> element;
        std::shared_ptr<Type> tile;  ///< It repeats from `start` on.
    };

    /// A collective on `own`, which is the file's alone.
    File(Session& session, CommunicatorPointer own, std::string_view name, int own_mode);
    /// A collective.
    void close();

    /// Returns the bytes that were moved, which are fewer at the end of the file.
    std::size_t transfer(bool is_write, MPI_Offset offset, const Buffer& buffer);
    [[nodiscard]] MPI_Offset elements_in(std::size_t bytes) const;
    [[nodiscard]] MPI_Offset byte_at(MPI_Offset offset) const;
    /// As `lseek` would.
    [[nodiscard]] MPI_Offset sought(MPI_Offset current, MPI_Offset offset, int whence) const;

    [[nodiscard]] MPI_Offset size() const;
    /// A collective.
    void resize(MPI_Offset bytes, bool may_shrink);
    void synchronize() const;

    /// Rank 0 keeps the shared position, and the others reach it through the network. Returns it as it was.
    MPI_Offset update_shared_position(MPI_Op op, MPI_Offset operand);
    /// A collective.
    void set_shared_position(const std::function<MPI_Offset()>& position);

    const CommunicatorPointer communicator;
    const int mode;
    View view;
    MPI_Offset position = 0;
    bool is_atomic = false;
    std::optional<std::size_t> split_bytes;  ///< Of a split collective that has begun.

private:
    [[nodiscard]] Buffer places(std::size_t bytes) const;

    Session& session_;
    std::string path_;
    int descriptor_ = -1;
    MPI_Offset shared_position_ = 0;
    std::optional<Window> shared_window_;
};

/// Throws the error class that goes with a value of `errno`, unless that is 0.
void require_no_file_error(int error, std::string_view path);

/// Without the name of a file system, which MPICH lets programs put in front.
std::string path_in(std::string_view name);

}  // namespace ouro::mpi
