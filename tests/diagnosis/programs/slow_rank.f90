! Rank 1 relaxes far longer than the others.
program slow_rank
    use mpi
    implicit none
    integer :: rank, error
    double precision :: value

    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    value = relaxed(merge(200000, 1000, rank == 1))
    call MPI_Allreduce(MPI_IN_PLACE, value, 1, MPI_DOUBLE_PRECISION, MPI_MAX, MPI_COMM_WORLD, error)
    if (rank == 0) print '(f6.3)', value
    call MPI_Finalize(error)

contains

    double precision function relaxed(turns)
        integer, intent(in) :: turns
        integer :: turn
        relaxed = 0
        do turn = 1, turns
            relaxed = 0.999d0 * relaxed + 0.002d0
        end do
    end function
end program
