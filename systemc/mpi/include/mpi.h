/* The MPI that runs on Ouro's torus. docs/mpi.md lists what it supports. */
#ifndef OURO_MPI_H
#define OURO_MPI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OURO_MPI 1
#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset;
typedef long long MPI_Count;
typedef int MPI_Fint;

/* A handle's top byte tells its kind, so that one in the wrong place is an error. */
typedef int MPI_Comm;
typedef int MPI_Group;
typedef int MPI_Datatype;
typedef int MPI_Op;
typedef int MPI_Request;
typedef int MPI_Errhandler;
typedef int MPI_Message;
typedef int MPI_Info;
typedef int MPI_Win;

typedef struct MPI_Status {
    int MPI_SOURCE;
    int MPI_TAG;
    int MPI_ERROR;
    int ouro_cancelled;
    MPI_Count ouro_bytes;
} MPI_Status;

#define MPI_COMM_NULL 0x41000000
#define MPI_COMM_WORLD 0x41000001
#define MPI_COMM_SELF 0x41000002

#define MPI_GROUP_NULL 0x42000000
#define MPI_GROUP_EMPTY 0x42000001

#define MPI_DATATYPE_NULL 0x43000000
#define MPI_CHAR 0x43000001
#define MPI_SIGNED_CHAR 0x43000002
#define MPI_UNSIGNED_CHAR 0x43000003
#define MPI_BYTE 0x43000004
#define MPI_PACKED 0x43000005
#define MPI_WCHAR 0x43000006
#define MPI_SHORT 0x43000007
#define MPI_UNSIGNED_SHORT 0x43000008
#define MPI_INT 0x43000009
#define MPI_UNSIGNED 0x4300000a
#define MPI_LONG 0x4300000b
#define MPI_UNSIGNED_LONG 0x4300000c
#define MPI_LONG_LONG 0x4300000d
#define MPI_UNSIGNED_LONG_LONG 0x4300000e
#define MPI_FLOAT 0x4300000f
#define MPI_DOUBLE 0x43000010
#define MPI_LONG_DOUBLE 0x43000011
#define MPI_INT8_T 0x43000012
#define MPI_INT16_T 0x43000013
#define MPI_INT32_T 0x43000014
#define MPI_INT64_T 0x43000015
#define MPI_UINT8_T 0x43000016
#define MPI_UINT16_T 0x43000017
#define MPI_UINT32_T 0x43000018
#define MPI_UINT64_T 0x43000019
#define MPI_C_BOOL 0x4300001a
#define MPI_C_FLOAT_COMPLEX 0x4300001b
#define MPI_C_DOUBLE_COMPLEX 0x4300001c
#define MPI_C_LONG_DOUBLE_COMPLEX 0x4300001d
#define MPI_AINT 0x4300001e
#define MPI_OFFSET 0x4300001f
#define MPI_COUNT 0x43000020
#define MPI_FLOAT_INT 0x43000021
#define MPI_DOUBLE_INT 0x43000022
#define MPI_LONG_INT 0x43000023
#define MPI_2INT 0x43000024
#define MPI_SHORT_INT 0x43000025
#define MPI_LONG_DOUBLE_INT 0x43000026
#define MPI_LB 0x43000027
#define MPI_UB 0x43000028
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_CXX_BOOL MPI_C_BOOL
#define MPI_CXX_FLOAT_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_CXX_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_CXX_LONG_DOUBLE_COMPLEX MPI_C_LONG_DOUBLE_COMPLEX
/* Fortran's names, which C programs use too. */
#define MPI_INTEGER MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX

#define MPI_OP_NULL 0x44000000
#define MPI_MAX 0x44000001
#define MPI_MIN 0x44000002
#define MPI_SUM 0x44000003
#define MPI_PROD 0x44000004
#define MPI_LAND 0x44000005
#define MPI_LOR 0x44000006
#define MPI_LXOR 0x44000007
#define MPI_BAND 0x44000008
#define MPI_BOR 0x44000009
#define MPI_BXOR 0x4400000a
#define MPI_MAXLOC 0x4400000b
#define MPI_MINLOC 0x4400000c
#define MPI_REPLACE 0x4400000d
#define MPI_NO_OP 0x4400000e

#define MPI_REQUEST_NULL 0x45000000

#define MPI_ERRHANDLER_NULL 0x46000000
#define MPI_ERRORS_ARE_FATAL 0x46000001
#define MPI_ERRORS_RETURN 0x46000002

#define MPI_MESSAGE_NULL 0x47000000
#define MPI_MESSAGE_NO_PROC 0x47000001

#define MPI_INFO_NULL 0x48000000
#define MPI_WIN_NULL 0x49000000

#define MPI_PROC_NULL (-1)
#define MPI_ANY_SOURCE (-2)
#define MPI_ROOT (-3)
#define MPI_ANY_TAG (-1)
#define MPI_UNDEFINED (-32766)
#define MPI_BOTTOM ((void*)0)
#define MPI_IN_PLACE ((void*)1)
#define MPI_STATUS_IGNORE ((MPI_Status*)0)
#define MPI_STATUSES_IGNORE ((MPI_Status*)0)

#define MPI_MAX_PROCESSOR_NAME 128
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_OBJECT_NAME 128
#define MPI_MAX_LIBRARY_VERSION_STRING 128
#define MPI_BSEND_OVERHEAD 32

#define MPI_THREAD_SINGLE 0
#define MPI_THREAD_FUNNELED 1
#define MPI_THREAD_SERIALIZED 2
#define MPI_THREAD_MULTIPLE 3

#define MPI_IDENT 0
#define MPI_CONGRUENT 1
#define MPI_SIMILAR 2
#define MPI_UNEQUAL 3

#define MPI_ORDER_C 1
#define MPI_ORDER_FORTRAN 2
#define MPI_COMM_TYPE_SHARED 1
#define MPI_GRAPH 1
#define MPI_CART 2
#define MPI_DIST_GRAPH 3

#define MPI_KEYVAL_INVALID 0
#define MPI_TAG_UB 1
#define MPI_HOST 2
#define MPI_IO 3
#define MPI_WTIME_IS_GLOBAL 4
#define MPI_UNIVERSE_SIZE 5
#define MPI_APPNUM 6

#define MPI_SUCCESS 0
#define MPI_ERR_BUFFER 1
#define MPI_ERR_COUNT 2
#define MPI_ERR_TYPE 3
#define MPI_ERR_TAG 4
#define MPI_ERR_COMM 5
#define MPI_ERR_RANK 6
#define MPI_ERR_ROOT 7
#define MPI_ERR_GROUP 8
#define MPI_ERR_OP 9
#define MPI_ERR_TOPOLOGY 10
#define MPI_ERR_DIMS 11
#define MPI_ERR_ARG 12
#define MPI_ERR_UNKNOWN 13
#define MPI_ERR_TRUNCATE 14
#define MPI_ERR_OTHER 15
#define MPI_ERR_INTERN 16
#define MPI_ERR_IN_STATUS 17
#define MPI_ERR_PENDING 18
#define MPI_ERR_REQUEST 19
#define MPI_ERR_KEYVAL 20
#define MPI_ERR_NO_MEM 21
#define MPI_ERR_LASTCODE 21

typedef void MPI_User_function(void* in, void* inout, int* count, MPI_Datatype* type);
typedef void MPI_Comm_errhandler_function(MPI_Comm* comm, int* code, ...);
typedef int MPI_Grequest_query_function(void* state, MPI_Status* status);
typedef int MPI_Grequest_free_function(void* state);
typedef int MPI_Grequest_cancel_function(void* state, int complete);

#define MPI_Comm_c2f(comm) ((MPI_Fint)(comm))
#define MPI_Comm_f2c(comm) ((MPI_Comm)(comm))
#define MPI_Message_c2f(message) ((MPI_Fint)(message))
#define MPI_Message_f2c(message) ((MPI_Message)(message))
#define MPI_Aint_add(base, offset) ((MPI_Aint)(base) + (MPI_Aint)(offset))
#define MPI_Aint_diff(one, other) ((MPI_Aint)(one) - (MPI_Aint)(other))

/* The environment */
int MPI_Init(int* argc, char*** argv);
int MPI_Init_thread(int* argc, char*** argv, int required, int* provided);
int MPI_Initialized(int* flag);
int MPI_Finalize(void);
int MPI_Finalized(int* flag);
int MPI_Abort(MPI_Comm comm, int code);
int MPI_Query_thread(int* provided);
int MPI_Is_thread_main(int* flag);
int MPI_Get_version(int* version, int* subversion);
int MPI_Get_library_version(char* version, int* length);
int MPI_Get_processor_name(char* name, int* length);
double MPI_Wtime(void);
double MPI_Wtick(void);
int MPI_Alloc_mem(MPI_Aint size, MPI_Info info, void* address);
int MPI_Free_mem(void* memory);
int MPI_Pcontrol(int level, ...);

/* Errors */
int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function, MPI_Errhandler* handler);
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler);
int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* handler);
int MPI_Comm_call_errhandler(MPI_Comm comm, int code);
int MPI_Errhandler_free(MPI_Errhandler* handler);
int MPI_Error_class(int code, int* error_class);
int MPI_Error_string(int code, char* text, int* length);

/* Point to point */
int MPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Bsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Ssend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Rsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Status* status);
int MPI_Isend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Ibsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Issend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Irsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Irecv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Send_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Bsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request);
int MPI_Ssend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request);
int MPI_Rsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request);
int MPI_Recv_init(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Request* request);
int MPI_Sendrecv(const void* in, int in_count, MPI_Datatype in_type, int to, int in_tag, void* out, int out_count,
                 MPI_Datatype out_type, int from, int out_tag, MPI_Comm comm, MPI_Status* status);
int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int in_tag, int from, int out_tag,
                         MPI_Comm comm, MPI_Status* status);
int MPI_Buffer_attach(void* buffer, int size);
int MPI_Buffer_detach(void* address, int* size);
int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status);
int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status);
int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status);
int MPI_Improbe(int from, int tag, MPI_Comm comm, int* flag, MPI_Message* message, MPI_Status* status);
int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status);
int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Request* request);

/* Requests and statuses */
int MPI_Start(MPI_Request* request);
int MPI_Startall(int count, MPI_Request requests[]);
int MPI_Wait(MPI_Request* request, MPI_Status* status);
int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status);
int MPI_Waitany(int count, MPI_Request requests[], int* index, MPI_Status* status);
int MPI_Testany(int count, MPI_Request requests[], int* index, int* flag, MPI_Status* status);
int MPI_Waitall(int count, MPI_Request requests[], MPI_Status* statuses);
int MPI_Testall(int count, MPI_Request requests[], int* flag, MPI_Status* statuses);
int MPI_Waitsome(int count, MPI_Request requests[], int* done, int indices[], MPI_Status* statuses);
int MPI_Testsome(int count, MPI_Request requests[], int* done, int indices[], MPI_Status* statuses);
int MPI_Request_get_status(MPI_Request request, int* flag, MPI_Status* status);
int MPI_Request_free(MPI_Request* request);
int MPI_Cancel(MPI_Request* request);
int MPI_Grequest_start(MPI_Grequest_query_function* query, MPI_Grequest_free_function* release,
                       MPI_Grequest_cancel_function* cancel, void* state, MPI_Request* request);
int MPI_Grequest_complete(MPI_Request request);
int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count);
int MPI_Get_elements(const MPI_Status* status, MPI_Datatype type, int* count);
int MPI_Get_elements_x(const MPI_Status* status, MPI_Datatype type, MPI_Count* count);
int MPI_Test_cancelled(const MPI_Status* status, int* flag);
int MPI_Status_set_elements(MPI_Status* status, MPI_Datatype type, int count);
int MPI_Status_set_elements_x(MPI_Status* status, MPI_Datatype type, MPI_Count count);
int MPI_Status_set_cancelled(MPI_Status* status, int flag);

/* Collectives */
int MPI_Barrier(MPI_Comm comm);
int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request);
int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Ibcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Request* request);
int MPI_Gather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
               int root, MPI_Comm comm);
int MPI_Igather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                int root, MPI_Comm comm, MPI_Request* request);
int MPI_Gatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                const int out_offsets[], MPI_Datatype out_type, int root, MPI_Comm comm);
int MPI_Igatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                 const int out_offsets[], MPI_Datatype out_type, int root, MPI_Comm comm, MPI_Request* request);
int MPI_Scatter(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                int root, MPI_Comm comm);
int MPI_Iscatter(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                 int root, MPI_Comm comm, MPI_Request* request);
int MPI_Scatterv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                 int out_count, MPI_Datatype out_type, int root, MPI_Comm comm);
int MPI_Iscatterv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                  int out_count, MPI_Datatype out_type, int root, MPI_Comm comm, MPI_Request* request);
int MPI_Allgather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                  MPI_Comm comm);
int MPI_Iallgather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                   MPI_Comm comm, MPI_Request* request);
int MPI_Allgatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                   const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm);
int MPI_Iallgatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                    const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm, MPI_Request* request);
int MPI_Alltoall(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                 MPI_Comm comm);
int MPI_Ialltoall(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                  MPI_Comm comm, MPI_Request* request);
int MPI_Alltoallv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                  const int out_counts[], const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm);
int MPI_Ialltoallv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                   const int out_counts[], const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm,
                   MPI_Request* request);
int MPI_Alltoallw(const void* in, const int in_counts[], const int in_offsets[], const MPI_Datatype in_types[],
                  void* out, const int out_counts[], const int out_offsets[], const MPI_Datatype out_types[],
                  MPI_Comm comm);
int MPI_Ialltoallw(const void* in, const int in_counts[], const int in_offsets[], const MPI_Datatype in_types[],
                   void* out, const int out_counts[], const int out_offsets[], const MPI_Datatype out_types[],
                   MPI_Comm comm, MPI_Request* request);
int MPI_Reduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm);
int MPI_Ireduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm,
                MPI_Request* request);
int MPI_Allreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Iallreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                   MPI_Request* request);
int MPI_Reduce_scatter(const void* in, void* out, const int counts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Ireduce_scatter(const void* in, void* out, const int counts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                        MPI_Request* request);
int MPI_Reduce_scatter_block(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Ireduce_scatter_block(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                              MPI_Request* request);
int MPI_Scan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Iscan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm, MPI_Request* request);
int MPI_Exscan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Iexscan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                MPI_Request* request);
int MPI_Reduce_local(const void* in, void* inout, int count, MPI_Datatype type, MPI_Op op);
int MPI_Op_create(MPI_User_function* function, int commutes, MPI_Op* op);
int MPI_Op_commutative(MPI_Op op, int* commutes);
int MPI_Op_free(MPI_Op* op);

/* Datatypes */
int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_indexed(int count, const int lengths[], const int offsets[], MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_create_hindexed(int count, const int lengths[], const MPI_Aint offsets[], MPI_Datatype old,
                             MPI_Datatype* type);
int MPI_Type_create_indexed_block(int count, int length, const int offsets[], MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_create_hindexed_block(int count, int length, const MPI_Aint offsets[], MPI_Datatype old,
                                   MPI_Datatype* type);
int MPI_Type_create_struct(int count, const int lengths[], const MPI_Aint offsets[], const MPI_Datatype olds[],
                           MPI_Datatype* type);
int MPI_Type_create_subarray(int dimensions, const int sizes[], const int subsizes[], const int starts[], int order,
                             MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* type);
int MPI_Type_dup(MPI_Datatype old, MPI_Datatype* type);
int MPI_Type_commit(MPI_Datatype* type);
int MPI_Type_free(MPI_Datatype* type);
int MPI_Type_size(MPI_Datatype type, int* size);
int MPI_Type_size_x(MPI_Datatype type, MPI_Count* size);
int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent);
int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent);
int MPI_Type_get_name(MPI_Datatype type, char* name, int* length);
int MPI_Type_set_name(MPI_Datatype type, const char* name);
int MPI_Get_address(const void* location, MPI_Aint* address);
int MPI_Pack(const void* in, int count, MPI_Datatype type, void* out, int size, int* position, MPI_Comm comm);
int MPI_Unpack(const void* in, int size, int* position, void* out, int count, MPI_Datatype type, MPI_Comm comm);
int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int* size);

/* Groups */
int MPI_Group_size(MPI_Group group, int* size);
int MPI_Group_rank(MPI_Group group, int* rank);
int MPI_Group_translate_ranks(MPI_Group from, int count, const int ranks[], MPI_Group to, int translated[]);
int MPI_Group_compare(MPI_Group one, MPI_Group other, int* result);
int MPI_Group_incl(MPI_Group old, int count, const int ranks[], MPI_Group* group);
int MPI_Group_excl(MPI_Group old, int count, const int ranks[], MPI_Group* group);
int MPI_Group_range_incl(MPI_Group old, int count, int ranges[][3], MPI_Group* group);
int MPI_Group_range_excl(MPI_Group old, int count, int ranges[][3], MPI_Group* group);
int MPI_Group_union(MPI_Group one, MPI_Group other, MPI_Group* group);
int MPI_Group_intersection(MPI_Group one, MPI_Group other, MPI_Group* group);
int MPI_Group_difference(MPI_Group one, MPI_Group other, MPI_Group* group);
int MPI_Group_free(MPI_Group* group);

/* Communicators */
int MPI_Comm_rank(MPI_Comm comm, int* rank);
int MPI_Comm_size(MPI_Comm comm, int* size);
int MPI_Comm_group(MPI_Comm comm, MPI_Group* group);
int MPI_Comm_compare(MPI_Comm one, MPI_Comm other, int* result);
int MPI_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag);
int MPI_Comm_get_name(MPI_Comm comm, char* name, int* length);
int MPI_Comm_set_name(MPI_Comm comm, const char* name);
int MPI_Comm_test_inter(MPI_Comm comm, int* flag);
int MPI_Comm_remote_size(MPI_Comm comm, int* size);
int MPI_Comm_remote_group(MPI_Comm comm, MPI_Group* group);
int MPI_Comm_free(MPI_Comm* comm);
int MPI_Comm_dup(MPI_Comm old, MPI_Comm* comm);
int MPI_Comm_split(MPI_Comm old, int color, int key, MPI_Comm* comm);
int MPI_Comm_split_type(MPI_Comm old, int kind, int key, MPI_Info info, MPI_Comm* comm);
int MPI_Comm_create(MPI_Comm old, MPI_Group group, MPI_Comm* comm);
int MPI_Comm_create_group(MPI_Comm old, MPI_Group group, int tag, MPI_Comm* comm);
int MPI_Intercomm_create(MPI_Comm local, int leader, MPI_Comm bridge, int remote_leader, int tag, MPI_Comm* comm);
int MPI_Intercomm_merge(MPI_Comm old, int high, MPI_Comm* comm);

/* Cartesian topologies */
int MPI_Dims_create(int ranks, int dimensions, int sides[]);
int MPI_Cart_create(MPI_Comm old, int dimensions, const int sides[], const int periodic[], int reorder, MPI_Comm* comm);
int MPI_Cart_sub(MPI_Comm old, const int keep[], MPI_Comm* comm);
int MPI_Cartdim_get(MPI_Comm comm, int* dimensions);
int MPI_Cart_get(MPI_Comm comm, int room, int sides[], int periodic[], int coordinates[]);
int MPI_Cart_rank(MPI_Comm comm, const int coordinates[], int* rank);
int MPI_Cart_coords(MPI_Comm comm, int rank, int room, int coordinates[]);
int MPI_Cart_shift(MPI_Comm comm, int axis, int distance, int* from, int* to);
int MPI_Topo_test(MPI_Comm comm, int* kind);

/* Names from MPI-1 that old programs still use */
int MPI_Type_extent(MPI_Datatype type, MPI_Aint* extent);
#define MPI_Address MPI_Get_address
#define MPI_Attr_get MPI_Comm_get_attr
#define MPI_Errhandler_create MPI_Comm_create_errhandler
#define MPI_Errhandler_get MPI_Comm_get_errhandler
#define MPI_Errhandler_set MPI_Comm_set_errhandler
#define MPI_Handler_function MPI_Comm_errhandler_function
#define MPI_Type_hindexed MPI_Type_create_hindexed
#define MPI_Type_hvector MPI_Type_create_hvector
#define MPI_Type_struct MPI_Type_create_struct

/* Not supported. Some programs' headers mention them; a program that calls one fails to link. */
#define MPI_WIN_BASE 7
#define MPI_WIN_CREATE_FLAVOR 8
#define MPI_WIN_FLAVOR_CREATE 1
#define MPI_LOCK_EXCLUSIVE 1
#define MPI_LOCK_SHARED 2
int MPI_Win_create(void* base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win* window);
int MPI_Win_allocate(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void* base, MPI_Win* window);
int MPI_Win_get_attr(MPI_Win window, int key, void* value, int* flag);
int MPI_Win_fence(int assertions, MPI_Win window);
int MPI_Win_free(MPI_Win* window);
int MPI_Put(const void* in, int count, MPI_Datatype type, int to, MPI_Aint offset, int target_count,
            MPI_Datatype target_type, MPI_Win window);
int MPI_Get(void* out, int count, MPI_Datatype type, int from, MPI_Aint offset, int target_count,
            MPI_Datatype target_type, MPI_Win window);
int MPI_Comm_spawn(const char* command, char* argv[], int ranks, MPI_Info info, int root, MPI_Comm old, MPI_Comm* comm,
                   int codes[]);

#ifdef __cplusplus
}
#endif

#endif
