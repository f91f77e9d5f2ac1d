/* Attributes, info objects, datatypes' contents, topologies and files, against the standard. */
#include "check.h"

#define WORLD MPI_COMM_WORLD

static int count_deletion(MPI_Comm comm, int key, void* value, void* deletions) {
    (void)comm, (void)key, (void)value;
    ++*(int*)deletions;
    return MPI_SUCCESS;
}

static void attributes_are_copied_and_deleted_with_their_communicator(void) {
    int key, flag, deletions = 0, *found;
    MPI_Comm copy;
    MPI_Request request;
    MPI_Comm_create_keyval(MPI_COMM_DUP_FN, count_deletion, &key, &deletions);
    MPI_Comm_set_attr(WORLD, key, &rank);
    MPI_Comm_idup(WORLD, &copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Barrier(copy);
    MPI_Comm_get_attr(copy, key, &found, &flag);
    CHECK(flag && found == &rank);
    MPI_Comm_free(&copy);
    MPI_Comm_delete_attr(WORLD, key);
    CHECK(deletions == 2);
}

static void an_info_object_keeps_its_last_value(void) {
    char value[8];
    int flag, count;
    MPI_Info info;
    MPI_Info_create(&info);
    MPI_Info_set(info, "colour", "red");
    MPI_Info_set(info, "colour", "green");
    MPI_Info_get(info, "colour", 7, value, &flag);
    MPI_Info_get_nkeys(info, &count);
    CHECK(flag && count == 1 && strcmp(value, "green") == 0);
    MPI_Info_free(&info);
}

static void a_datatype_tells_how_it_was_made_and_packs_big_endian(void) {
    const short values[] = {0x0102, 0, 0x0304};
    unsigned char packed[4];
    int integers[3], counts[3], combiner;
    MPI_Aint position = 0;
    MPI_Datatype type, old;
    MPI_Type_vector(2, 1, 2, MPI_SHORT, &type);
    MPI_Type_commit(&type);
    MPI_Type_get_envelope(type, &counts[0], &counts[1], &counts[2], &combiner);
    MPI_Type_get_contents(type, 3, 0, 1, integers, NULL, &old);
    CHECK(combiner == MPI_COMBINER_VECTOR && counts[0] == 3 && integers[2] == 2 && old == MPI_SHORT);
    MPI_Pack_external("external32", values, 1, type, packed, sizeof packed, &position);
    CHECK(position == 4 && memcmp(packed, "\1\2\3\4", 4) == 0);
    MPI_Type_free(&type);
}

static void neighbours_exchange_on_a_ring_and_in_a_graph(void) {
    int periodic = 1, own, got[2];
    MPI_Comm ring, graph;
    MPI_Cart_create(WORLD, 1, &size, &periodic, 1, &ring);
    MPI_Comm_rank(ring, &own);
    const int sent[] = {10 * own, 10 * own + 1}, before = (own + size - 1) % size, next = (own + 1) % size, one = 1;
    MPI_Neighbor_alltoall(sent, 1, MPI_INT, got, 1, MPI_INT, ring);
    CHECK(got[0] == 10 * before + 1 && got[1] == 10 * next);
    MPI_Dist_graph_create(ring, 1, &own, &one, &next, &one, MPI_INFO_NULL, 0, &graph);
    MPI_Neighbor_allgather(&own, 1, MPI_INT, got, 1, MPI_INT, graph);
    CHECK(got[0] == before);
}

static void views_interleave_the_ranks_in_one_file(void) {
    const int total = 4 * size, cyclic = MPI_DISTRIBUTE_CYCLIC, block = 2;
    int own[4], all[4 * 64], count;
    MPI_Datatype view;
    MPI_File file;
    MPI_Status status;
    for (int i = 0; i < 4; ++i) own[i] = i / 2 * 2 * size + 2 * rank + i % 2;
    MPI_Type_create_darray(size, rank, 1, &total, &cyclic, &block, &size, MPI_ORDER_C, MPI_INT, &view);
    MPI_Type_commit(&view);
    MPI_File_open(WORLD, "numbers", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
    MPI_File_set_view(file, 8, MPI_INT, view, "native", MPI_INFO_NULL);
    MPI_File_write_all(file, own, 4, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_sync(file);
    MPI_Barrier(WORLD);
    MPI_File_set_view(file, 8, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    MPI_File_read_at(file, 0, all, total + 5, MPI_INT, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    CHECK(count == total);
    for (int i = 0; i < total; ++i) CHECK(all[i] == i);
    MPI_File_read_ordered(file, own, 3, MPI_INT, MPI_STATUS_IGNORE);
    CHECK(own[0] == 3 * rank);
    MPI_File_close(&file);
    MPI_Type_free(&view);
}

static void a_missing_file_gives_its_error_class(void) {
    int error;
    MPI_File file;
    MPI_Error_class(MPI_File_open(WORLD, "missing", MPI_MODE_RDONLY, MPI_INFO_NULL, &file), &error);
    CHECK(error == MPI_ERR_NO_SUCH_FILE);
}

int main(int argc, char** argv) {
    start(&argc, &argv);
    RUN(attributes_are_copied_and_deleted_with_their_communicator);
    RUN(an_info_object_keeps_its_last_value);
    RUN(a_datatype_tells_how_it_was_made_and_packs_big_endian);
    RUN(neighbours_exchange_on_a_ring_and_in_a_graph);
    RUN(views_interleave_the_ranks_in_one_file);
    RUN(a_missing_file_gives_its_error_class);
    return MPI_Finalize();
}
