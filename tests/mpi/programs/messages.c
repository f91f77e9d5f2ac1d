/* Point-to-point messages, datatypes, errors and topologies, on any number of ranks. */
#include <limits.h>
#include <stddef.h>

#include "check.h"

#define WORLD MPI_COMM_WORLD

enum { long_count = 9000 };

static int next, previous;
static int sent[long_count], received[long_count];

static int count_of(const MPI_Status* status, MPI_Datatype type) {
    int count;
    MPI_Get_count(status, type, &count);
    return count;
}

static int has_received_from(int source, int count) {
    int wrong = 0;
    for (int index = 0; index < count; ++index) wrong += received[index] != source * long_count + index;
    memset(received, 0xff, sizeof received);
    return wrong == 0;
}

static int class_of(int code) {
    int error_class;
    MPI_Error_class(code, &error_class);
    return error_class;
}

static void long_and_short_messages_keep_their_order(void) {
    const int counts[] = {long_count, 1, 0, long_count - 1, 4096, 4097};
    MPI_Request requests[6];
    MPI_Status status;
    for (int tag = 0; tag < 6; ++tag) MPI_Isend(sent, counts[tag], MPI_INT, next, tag, WORLD, &requests[tag]);
    for (int tag = 0; tag < 6; ++tag) {
        MPI_Recv(received, long_count, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
        CHECK(status.MPI_SOURCE == previous && status.MPI_TAG == tag && count_of(&status, MPI_INT) == counts[tag]);
        CHECK(has_received_from(previous, counts[tag]));
    }
    MPI_Waitall(6, requests, MPI_STATUSES_IGNORE);
}

static void tags_and_communicators_select_messages(void) {
    MPI_Comm copy;
    MPI_Request requests[3];
    MPI_Comm_dup(WORLD, &copy);
    MPI_Isend(&sent[0], 1, MPI_INT, next, 1, copy, &requests[0]);
    MPI_Isend(&sent[1], 1, MPI_INT, next, 1, WORLD, &requests[1]);
    MPI_Isend(&sent[2], 1, MPI_INT, next, 2, WORLD, &requests[2]);
    MPI_Recv(&received[2], 1, MPI_INT, previous, 2, WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(&received[1], 1, MPI_INT, previous, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(&received[0], 1, MPI_INT, previous, 1, copy, MPI_STATUS_IGNORE);
    CHECK(has_received_from(previous, 3));
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    MPI_Comm_free(&copy);
}

static void synchronous_send_waits_and_buffered_send_does_not(void) {
    static char space[sizeof sent + MPI_BSEND_OVERHEAD];
    MPI_Request request;
    int done, bytes;
    void* detached;
    MPI_Buffer_attach(space, sizeof space);
    MPI_Bsend(sent, long_count, MPI_INT, next, 0, WORLD);
    MPI_Issend(sent, 1, MPI_INT, next, 0, WORLD, &request);
    MPI_Probe(previous, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    CHECK(!done);
    MPI_Barrier(WORLD);
    MPI_Recv(received, long_count, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
    CHECK(has_received_from(previous, long_count));
    MPI_Recv(received, 1, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
    while (!done) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    MPI_Buffer_detach(&detached, &bytes);
    CHECK(request == MPI_REQUEST_NULL && detached == space && bytes == sizeof space);
}

static void persistent_requests_run_again(void) {
    MPI_Request requests[2];
    int index, done, indices[2];
    MPI_Recv_init(received, 5, MPI_INT, previous, 0, WORLD, &requests[0]);
    MPI_Send_init(sent, 5, MPI_INT, next, 0, WORLD, &requests[1]);
    for (int round = 0; round < 3; ++round) {
        MPI_Startall(2, requests);
        MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);
        MPI_Waitsome(2, requests, &done, indices, MPI_STATUSES_IGNORE);
        CHECK(done == 1 && indices[0] == 1 - index && has_received_from(previous, 5));
    }
    MPI_Testany(2, requests, &index, &done, MPI_STATUS_IGNORE);
    CHECK(done && index == MPI_UNDEFINED);
    MPI_Status status = {.MPI_ERROR = MPI_ERR_OTHER};
    MPI_Request_get_status(MPI_REQUEST_NULL, &done, &status);
    CHECK(done && status.MPI_SOURCE == MPI_ANY_SOURCE && status.MPI_ERROR == MPI_SUCCESS);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

static void matched_probe_hides_its_message_and_cancel_withdraws_a_receive(void) {
    MPI_Request request, unanswered;
    MPI_Message message;
    MPI_Status status;
    int flag;
    MPI_Isend(sent, long_count, MPI_INT, next, 3, WORLD, &request);
    MPI_Mprobe(MPI_ANY_SOURCE, 3, WORLD, &message, &status);
    CHECK(count_of(&status, MPI_INT) == long_count && count_of(&status, MPI_DOUBLE) == long_count / 2);
    MPI_Irecv(received, 1, MPI_INT, previous, 3, WORLD, &unanswered);
    MPI_Mrecv(received, long_count, MPI_INT, &message, MPI_STATUS_IGNORE);
    CHECK(has_received_from(previous, long_count));
    MPI_Cancel(&unanswered);
    MPI_Wait(&unanswered, &status);
    MPI_Test_cancelled(&status, &flag);
    CHECK(flag);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void sendrecv_replaces_and_nobody_sends_nothing(void) {
    MPI_Status status;
    memcpy(received, sent, sizeof sent);
    MPI_Sendrecv_replace(received, long_count, MPI_INT, next, 0, previous, 0, WORLD, &status);
    CHECK(has_received_from(previous, long_count));
    MPI_Sendrecv(sent, 1, MPI_INT, MPI_PROC_NULL, 0, received, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status);
    CHECK(status.MPI_SOURCE == MPI_PROC_NULL && status.MPI_TAG == MPI_ANY_TAG && count_of(&status, MPI_INT) == 0);
}

/* Prints the type's measures and the places that it picks, for comparison with another MPI. */
static void show_type(const char* name, MPI_Datatype type, int count) {
    MPI_Aint lower, extent, true_lower, true_extent;
    MPI_Status status;
    int bytes;
    MPI_Type_commit(&type);
    MPI_Type_size(type, &bytes);
    MPI_Type_get_extent(type, &lower, &extent);
    MPI_Type_get_true_extent(type, &true_lower, &true_extent);
    MPI_Sendrecv(sent + 50, count, type, previous, 0, received, long_count, MPI_INT, next, 0, WORLD, &status);
    CHECK(count_of(&status, type) == count);
    unsigned digest = 0;
    for (int index = 0; index < count_of(&status, MPI_INT); ++index) digest = digest * 31 + (unsigned)received[index];
    if (rank == 0)
        printf("%s: %d bytes in %ld + %ld, truly %ld + %ld, picks %u\n", name, bytes, lower, extent, true_lower,
               true_extent, digest);
    MPI_Type_free(&type);
}

static void derived_types_pick_their_items(void) {
    const int lengths[] = {2, 0, 3}, offsets[] = {9, 40, -4}, sizes[] = {4, 5, 6}, parts[] = {2, 3, 2},
              starts[] = {1, 0, 3};
    MPI_Datatype type, inner;
    MPI_Type_vector(1700, 3, 5, MPI_INT, &type);
    show_type("long vector", type, 1);
    MPI_Type_vector(3, 2, -4, MPI_INT, &type);
    show_type("backward vector", type, 2);
    MPI_Type_indexed(3, lengths, offsets, MPI_INT, &type);
    show_type("indexed", type, 3);
    MPI_Type_create_subarray(3, sizes, parts, starts, MPI_ORDER_C, MPI_INT, &type);
    show_type("subarray", type, 2);
    MPI_Type_create_subarray(3, sizes, parts, starts, MPI_ORDER_FORTRAN, MPI_INT, &type);
    show_type("Fortran subarray", type, 2);
    MPI_Type_vector(4, 1, 4, MPI_INT, &type);
    MPI_Type_create_resized(type, -4, 4, &inner);
    MPI_Type_free(&type);
    MPI_Type_contiguous(4, inner, &type);
    MPI_Type_free(&inner);
    show_type("transpose", type, 2);
}

static void struct_is_padded_and_packs(void) {
    struct item {
        double weight;
        char letter;
    } items[2] = {{1.5, 'a'}, {2.5, 'b'}}, copies[2] = {{0}};
    const int lengths[] = {1, 1};
    const MPI_Aint offsets[] = {offsetof(struct item, weight), offsetof(struct item, letter)};
    const MPI_Datatype members[] = {MPI_DOUBLE, MPI_CHAR};
    MPI_Datatype type;
    MPI_Status status;
    char packed[64];
    int position = 0, values;
    MPI_Type_create_struct(2, lengths, offsets, members, &type);
    MPI_Type_commit(&type);
    MPI_Pack(items, 2, type, packed, sizeof packed, &position, WORLD);
    MPI_Sendrecv(packed, position, MPI_PACKED, next, 0, copies, 2, type, previous, 0, WORLD, &status);
    MPI_Get_elements(&status, type, &values);
    CHECK(values == 4 && copies[1].weight == 2.5 && copies[1].letter == 'b');
    MPI_Type_free(&type);
}

static void errors_are_returned_when_asked_for(void) {
    MPI_Comm lenient;
    MPI_Request request;
    MPI_Comm_dup(WORLD, &lenient);
    MPI_Comm_set_errhandler(lenient, MPI_ERRORS_RETURN);
    CHECK(class_of(MPI_Send(sent, 1, MPI_INT, size, 0, lenient)) == MPI_ERR_RANK);
    CHECK(class_of(MPI_Send(sent, -1, MPI_INT, 0, 0, lenient)) == MPI_ERR_COUNT);
    CHECK(class_of(MPI_Send(sent, 1, MPI_DATATYPE_NULL, 0, 0, lenient)) == MPI_ERR_TYPE);
    CHECK(class_of(MPI_Send(sent, 1, MPI_INT, 0, -5, lenient)) == MPI_ERR_TAG);
    CHECK(class_of(MPI_Bcast(sent, 1, MPI_INT, size, lenient)) == MPI_ERR_ROOT);
    CHECK(class_of(MPI_Allreduce(sent, received, 1, MPI_INT, MPI_MAXLOC, lenient)) == MPI_ERR_OP);
    CHECK(class_of(MPI_Allreduce(sent, sent, 1, MPI_INT, MPI_SUM, lenient)) == MPI_ERR_BUFFER);
    received[2] = 7;
    MPI_Isend(sent, 3, MPI_INT, next, 0, lenient, &request);
    CHECK(class_of(MPI_Recv(received, 2, MPI_INT, previous, 0, lenient, MPI_STATUS_IGNORE)) == MPI_ERR_TRUNCATE);
    CHECK(received[2] == 7);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_free(&lenient);
}

static void grid_knows_its_neighbours_and_rows(void) {
    int sides[2] = {0, 0}, periodic[2] = {0, 1}, keep[2] = {0, 1}, place[2], from, to, in_row, box[3] = {0, 0, 0};
    MPI_Comm grid, row;
    MPI_Dims_create(72, 3, box);
    CHECK(box[0] == 6 && box[1] == 4 && box[2] == 3);
    MPI_Dims_create(size, 2, sides);
    MPI_Cart_create(WORLD, 2, sides, periodic, 0, &grid);
    MPI_Cart_coords(grid, rank, 2, place);
    MPI_Cart_shift(grid, 0, 1, &from, &to);
    CHECK(from == (place[0] == 0 ? MPI_PROC_NULL : rank - sides[1]));
    MPI_Cart_shift(grid, 1, 1, &from, &to);
    CHECK(to == place[0] * sides[1] + (place[1] + 1) % sides[1]);
#ifdef OURO_MPI /* MPICH's own sums overflow. */
    MPI_Cart_shift(grid, 1, INT_MAX, &from, &to);
    failures += to != place[0] * sides[1] + (place[1] + INT_MAX % sides[1]) % sides[1];
#endif
    MPI_Cart_sub(grid, keep, &row);
    MPI_Comm_rank(row, &in_row);
    CHECK(in_row == place[1]);
    MPI_Comm_free(&row);
    MPI_Comm_free(&grid);
}

static void group_of_some_ranks_makes_a_communicator(void) {
    int evens[1][3] = {{(size - 1) / 2 * 2, 0, -2}}, place, result;
    MPI_Group all, even, odd, both;
    MPI_Comm comm;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_range_incl(all, 1, evens, &even);
    MPI_Group_difference(all, even, &odd);
    MPI_Group_union(odd, even, &both);
    MPI_Group_compare(all, both, &result);
    CHECK(result == (size == 1 ? MPI_IDENT : MPI_SIMILAR));
    MPI_Comm_create_group(WORLD, rank % 2 == 0 ? even : odd, 0, &comm);
    MPI_Comm_rank(comm, &place);
    CHECK(place == (rank % 2 == 0 ? (evens[0][0] - rank) / 2 : rank / 2));
    MPI_Comm_free(&comm);
}

int main(int argc, char** argv) {
    start(&argc, &argv);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    for (int index = 0; index < long_count; ++index) sent[index] = rank * long_count + index;
    RUN(long_and_short_messages_keep_their_order);
    RUN(tags_and_communicators_select_messages);
    RUN(synchronous_send_waits_and_buffered_send_does_not);
    RUN(persistent_requests_run_again);
    RUN(matched_probe_hides_its_message_and_cancel_withdraws_a_receive);
    RUN(sendrecv_replaces_and_nobody_sends_nothing);
    RUN(derived_types_pick_their_items);
    RUN(struct_is_padded_and_packs);
    RUN(errors_are_returned_when_asked_for);
    RUN(grid_knows_its_neighbours_and_rows);
    RUN(group_of_some_ranks_makes_a_communicator);
    return MPI_Finalize();
}
