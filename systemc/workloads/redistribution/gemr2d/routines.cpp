// The routines, under ScaLAPACK's names for Fortran and for C.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#include "workloads/redistribution/gemr2d/blacs.hpp"
#include "workloads/redistribution/gemr2d/plan_cache.hpp"
#include "workloads/redistribution/gemr2d/transfer.hpp"

namespace ouro::redistribution::gemr2d {
namespace {

/// Unlike std::complex, a buffer of these is not filled with zeros first.
template <typename Real>
using Complex = std::array<Real, 2>;

void complain(const char* routine, const std::string& why) {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::fprintf(stderr, "%s: rank %d: %s\n", routine, rank, why.c_str());
}

/// Open MPI has the same functions with other handles, so such a program links, and would crash.
void refuse_another_mpi([[maybe_unused]] const char* routine) {
#ifndef OPEN_MPI
    static const bool is_open_mpi = [] {
        std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
        int length = 0;
        MPI_Get_library_version(version.data(), &length);
        return std::string_view(version.data()).starts_with("Open MPI");
    }();
    if (!is_open_mpi) return;
    std::fprintf(stderr, "%s: this build of Ouro's library is for MPICH, but the program runs on Open MPI\n", routine);
    std::exit(1);
#endif
}

/// Collective.
std::shared_ptr<const Plan> plan_for(const std::array<int, 2>& extents, const std::array<MatrixArguments, 2>& matrices,
                                     MPI_Comm comm) {
    static PlanCache cache;
    Call call{.extents = extents};
    MPI_Comm_rank(comm, &call.rank);
    MPI_Comm_size(comm, &call.rank_count);
    std::optional<BadCall> fault;
    try {
        if (extents[0] < 0 || extents[1] < 0) throw BadCall{"M and N may not be negative"};
        for (const int index : {0, 1})
            call.matrices[index] = read_matrix(matrix_names[index], matrices[index], extents);
    } catch (const BadCall& bad) {
        fault = bad;
    }
    return cache.plan_for(call, fault, comm);
}

Descriptor descriptor_at(const int* numbers) {
    Descriptor descriptor{};
    std::memcpy(&descriptor, numbers, sizeof descriptor);
    return descriptor;
}

/// False, once it has said why, if the program must end.
template <typename Element>
bool copy_submatrix(const char* routine, MPI_Datatype type, int m, int n, const Element* a, int ia, int ja,
                    const int* a_descriptor, Element* b, int ib, int jb, const int* b_descriptor, int context) try {
    if (m == 0 || n == 0) return true;
    refuse_another_mpi(routine);
    if (!grid_of(context)) throw BadCall{"this rank is not in the context that is the last argument"};
    const MatrixArguments from{a, {ia, ja}, descriptor_at(a_descriptor)};
    const MatrixArguments to{b, {ib, jb}, descriptor_at(b_descriptor)};
    const auto comm = communicator_of(context);
    const auto plan = plan_for({m, n}, {from, to}, comm);
    transfer<Element>(*plan, {a, from.descriptor.leading}, {b, to.descriptor.leading}, type, comm);
    return true;
} catch (const BadCall& bad) {
    complain(routine, bad.text);
    return false;
} catch (const BadCallElsewhere&) {
    MPI_Barrier(communicator_of(context));  // Until that rank ends the program.
    return false;
} catch (const std::bad_alloc&) {
    complain(routine, "out of memory");
    return false;
}

}  // namespace

// MPI_Abort is a tail call, so that a report of where it was called names the program's own line.
// NOLINTBEGIN(bugprone-macro-parentheses): `Element` is a type.
#define OURO_GEMR2D(name, Element, type)                                                                         \
    extern "C" void C##name(int m, int n, const Element* a, int ia, int ja, const int* of_a, Element* b, int ib, \
                            int jb, const int* of_b, int context) {                                              \
        if (!copy_submatrix(#name, type, m, n, a, ia, ja, of_a, b, ib, jb, of_b, context))                       \
            MPI_Abort(MPI_COMM_WORLD, 1);                                                                        \
    }                                                                                                            \
    extern "C" void name##_(const int* m, const int* n, const Element* a, const int* ia, const int* ja,          \
                            const int* of_a, Element* b, const int* ib, const int* jb, const int* of_b,          \
                            const int* context) {                                                                \
        C##name(*m, *n, a, *ia, *ja, of_a, b, *ib, *jb, of_b, *context);                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

OURO_GEMR2D(pigemr2d, int, MPI_INT)
OURO_GEMR2D(psgemr2d, float, MPI_FLOAT)
OURO_GEMR2D(pdgemr2d, double, MPI_DOUBLE)
OURO_GEMR2D(pcgemr2d, Complex<float>, MPI_C_FLOAT_COMPLEX)
OURO_GEMR2D(pzgemr2d, Complex<double>, MPI_C_DOUBLE_COMPLEX)

}  // namespace ouro::redistribution::gemr2d
