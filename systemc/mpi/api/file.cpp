#include "mpi/api/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mpi/api/library_collectives.hpp"

namespace ouro::mpi {
namespace {

int open_flags(int mode) {
    const int access = mode & (MPI_MODE_RDONLY | MPI_MODE_WRONLY | MPI_MODE_RDWR);
    require(std::has_single_bit(static_cast<unsigned>(access)), MPI_ERR_AMODE,
            "the mode must have one of MPI_MODE_RDONLY, _WRONLY and _RDWR");
    require(access != MPI_MODE_RDONLY || (mode & (MPI_MODE_CREATE | MPI_MODE_EXCL)) == 0, MPI_ERR_AMODE,
            "a file that is only read cannot be created");
    return O_CLOEXEC | (access == MPI_MODE_RDONLY ? O_RDONLY : access == MPI_MODE_WRONLY ? O_WRONLY : O_RDWR);
}

/// Returns the bytes that were moved, or -1.
ssize_t transfer_run(int descriptor, bool is_write, Bytes memory, off_t offset) {
    ssize_t done = 0;
    while (done < std::ssize(memory)) {
        const Bytes rest = memory.subspan(done);
        const ssize_t moved = is_write ? pwrite(descriptor, rest.data(), rest.size(), offset + done)
                                       : pread(descriptor, rest.data(), rest.size(), offset + done);
        if (moved == 0) break;
        if (moved < 0 && errno != EINTR) return -1;
        done += std::max<ssize_t>(moved, 0);
    }
    return done;
}

}  // namespace

void require_no_file_error(int error, std::string_view path) {
    static const std::map<int, int> classes{{ENOENT, MPI_ERR_NO_SUCH_FILE}, {EEXIST, MPI_ERR_FILE_EXISTS},
                                            {EACCES, MPI_ERR_ACCESS},       {EPERM, MPI_ERR_ACCESS},
                                            {EROFS, MPI_ERR_READ_ONLY},     {ENOSPC, MPI_ERR_NO_SPACE},
                                            {EDQUOT, MPI_ERR_QUOTA},        {ENAMETOOLONG, MPI_ERR_BAD_FILE},
                                            {ENOTDIR, MPI_ERR_BAD_FILE},    {EISDIR, MPI_ERR_BAD_FILE}};
    require(error == 0, classes.contains(error) ? classes.at(error) : MPI_ERR_IO, "{}: {}", path, std::strerror(error));
}

std::string path_in(std::string_view name) {
    return std::string(name.substr(name.starts_with("ufs:") || name.starts_with("nfs:") ? 4 : 0));
}

File::File(Session& session, CommunicatorPointer own, std::string_view name, int own_mode)
    : communicator(std::move(own)),
      mode(own_mode),
      view{0, session.types[MPI_BYTE], session.types[MPI_BYTE]},
      session_(session),
      path_(path_in(name)) {
    const int flags = open_flags(mode);
    int error = 0;
    if (communicator->rank == 0) {
        const int creation = (mode & MPI_MODE_CREATE) == 0 ? 0
                             : (mode & MPI_MODE_EXCL) == 0 ? O_CREAT
                                                           : O_CREAT | O_EXCL;
        if ((descriptor_ = open(path_.c_str(), flags | creation, 0666)) < 0) error = errno;
    }
    tell_all(session, communicator, bytes_of(error));
    if (error == 0 && communicator->rank != 0 && (descriptor_ = open(path_.c_str(), flags)) < 0) error = errno;
    if (error == 0 && (mode & MPI_MODE_APPEND) != 0) position = shared_position_ = size();
    error = std::ranges::max(gather_all(session, communicator, error));
    if (error != 0) ::close(descriptor_);
    require_no_file_error(error, path_);
    shared_window_.emplace(session, communicator, MPI_WIN_FLAVOR_CREATE, &shared_position_, sizeof shared_position_, 1);
    shared_window_->lock_all(MPI_MODE_NOCHECK);
}

void File::close() {
    const int error = ::close(descriptor_) == 0 ? 0 : errno;
    shared_window_->unlock_all();
    shared_window_->close();
    if ((mode & MPI_MODE_DELETE_ON_CLOSE) != 0) {
        if (communicator->rank == 0) unlink(path_.c_str());
        meet(session_, communicator);
    }
    require_no_file_error(error, path_);
}

/// Its pointers are offsets in the file.
Buffer File::places(std::size_t bytes) const {
    const auto& tile = view.tile->layout;
    return {std::bit_cast<const void*>(view.start), tile->size() == 0 ? 0 : bytes / tile->size() + 2, tile};
}

std::size_t File::transfer(bool is_write, MPI_Offset offset, const Buffer& buffer) {
    require((mode & (is_write ? MPI_MODE_RDONLY : MPI_MODE_WRONLY)) == 0, is_write ? MPI_ERR_READ_ONLY : MPI_ERR_ACCESS,
            "{} was not opened for {}", path_, is_write ? "writing" : "reading");
    require(offset >= 0, MPI_ERR_ARG, "an offset of {} is negative", offset);
    (void)elements_in(buffer.size());
    const Buffer packed = buffer.is_contiguous() ? buffer : Buffer::allocate(buffer.size());
    if (is_write && !buffer.is_contiguous()) packed.copy_from(buffer);

    const std::size_t first = offset * view.element->layout->size();
    std::size_t done = 0;
    int error = 0;
    if (is_atomic) flock(descriptor_, is_write ? LOCK_EX : LOCK_SH);
    for (const Bytes run : places(first + buffer.size()).pieces(first, buffer.size())) {
        const ssize_t moved = transfer_run(descriptor_, is_write, packed.bytes().subspan(done, run.size()),
                                           std::bit_cast<off_t>(run.data()));
        if (moved < 0) error = errno;
        done += std::max<ssize_t>(moved, 0);
        if (moved < std::ssize(run)) break;
    }
    if (is_atomic) flock(descriptor_, LOCK_UN);

    if (!is_write && !buffer.is_contiguous()) buffer.write(0, packed.bytes().first(done));
    session_.rank.work_on(done);
    require_no_file_error(error, path_);
    return done;
}

MPI_Offset File::elements_in(std::size_t bytes) const {
    const std::size_t each = view.element->layout->size();
    require(bytes % each == 0, MPI_ERR_TYPE, "{} bytes are no whole number of the view's elements of {}", bytes, each);
    return static_cast<MPI_Offset>(bytes / each);
}

MPI_Offset File::byte_at(MPI_Offset offset) const {
    const std::size_t first = checked_count(offset) * view.element->layout->size();
    const std::vector<Bytes> runs = places(first + 1).pieces(first, 1);
    return runs.empty() ? view.start : std::bit_cast<MPI_Offset>(runs.front().data());
}

MPI_Offset File::sought(MPI_Offset current, MPI_Offset offset, int whence) const {
    require(whence == MPI_SEEK_SET || whence == MPI_SEEK_CUR || whence == MPI_SEEK_END, MPI_ERR_ARG,
            "{} is no way to seek", whence);
    MPI_Offset from = whence == MPI_SEEK_CUR ? current : 0;
    if (whence == MPI_SEEK_END) {
        const MPI_Offset bytes = size();
        for (MPI_Offset beyond = bytes; from < beyond;) {
            const MPI_Offset middle = std::midpoint(from, beyond);
            byte_at(middle) < bytes ? from = middle + 1 : beyond = middle;
        }
    }
    require(from + offset >= 0, MPI_ERR_ARG, "it would seek to {}, before the start of the view", from + offset);
    return from + offset;
}

MPI_Offset File::size() const {
    struct stat status {};
    require_no_file_error(fstat(descriptor_, &status) == 0 ? 0 : errno, path_);
    return status.st_size;
}

void File::resize(MPI_Offset bytes, bool may_shrink) {
    require(bytes >= 0, MPI_ERR_ARG, "a size of {} is negative", bytes);
    require((mode & MPI_MODE_RDONLY) == 0, MPI_ERR_ACCESS, "{} was not opened for writing", path_);
    meet(session_, communicator);
    int error = 0;
    if (communicator->rank == 0 && may_shrink) error = ftruncate(descriptor_, bytes) == 0 ? 0 : errno;
    if (communicator->rank == 0 && !may_shrink && bytes > 0) error = posix_fallocate(descriptor_, 0, bytes);
    tell_all(session_, communicator, bytes_of(error));
    require_no_file_error(error, path_);
}

void File::synchronize() const {
    require_no_file_error(fsync(descriptor_) == 0 || errno == EINVAL ? 0 : errno, path_);
}

MPI_Offset File::update_shared_position(MPI_Op op, MPI_Offset operand) {
    MPI_Offset before = 0;
    shared_window_->access(0, {op, MPI_OFFSET, sizeof before, bytes_of(operand),
                               shared_window_->places(0, 0, 1, MPI_OFFSET), bytes_of(before)});
    shared_window_->flush(0, true);
    return before;
}

void File::set_shared_position(const std::function<MPI_Offset()>& new_position) {
    meet(session_, communicator);
    const MPI_Offset wanted = new_position();
    meet(session_, communicator);
    shared_position_ = wanted;
    meet(session_, communicator);
}

}  // namespace ouro::mpi
