/* Trains a deep network in a pipeline: each rank holds consecutive layers, batches flow forward, then their gradients
 * flow back, and the weights change once an epoch. So the losses do not depend on the number of ranks. */
#include "../arguments.h"
#include "layer.h"

enum { max_stored_values = 1 << 27 };

typedef struct {
    int width, batch, batches;
    int previous, next; /* MPI_PROC_NULL at the ends. */
    int layer_count;
    Layer* layers;
    float* values; /* A batch for each of `batches`: outputs on the way forward, errors on the way back. */
} Stage;

static float feature(const Stage* stage, int sample, int i) {
    return noise(0, sample * stage->width + i % stage->width);
}

static void load_inputs(const Stage* stage, int first, float* values) {
    for (int i = 0; i < stage->batch * stage->width; ++i) values[i] = feature(stage, first + i / stage->width, i);
}

/* Turns outputs into errors, and returns the sum of their squares. The network is to blend each input with the next. */
static double compare_with_targets(const Stage* stage, int first, float* values) {
    double squares = 0;
    for (int i = 0; i < stage->batch * stage->width; ++i) {
        const int sample = first + i / stage->width;
        values[i] -= (feature(stage, sample, i) + feature(stage, sample, i + 1)) / 2;
        squares += values[i] * values[i];
    }
    return squares;
}

/* Returns the mean squared error, on the last rank. */
static double train_one_epoch(Stage* stage) {
    const int length = stage->batch * stage->width, samples = stage->batches * stage->batch;
    double squares = 0;
    for (int first = 0; first < samples; first += stage->batch) {
        float* values = stage->values + first * stage->width;
        if (stage->previous == MPI_PROC_NULL) load_inputs(stage, first, values);
        MPI_Recv(values, length, MPI_FLOAT, stage->previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int i = 0; i < stage->layer_count; ++i) forward(&stage->layers[i], first, stage->batch, values);
        MPI_Send(values, length, MPI_FLOAT, stage->next, 0, MPI_COMM_WORLD);
        if (stage->next == MPI_PROC_NULL) squares += compare_with_targets(stage, first, values);
    }
    for (int first = 0; first < samples; first += stage->batch) {
        float* errors = stage->values + first * stage->width;
        MPI_Recv(errors, length, MPI_FLOAT, stage->next, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int i = stage->layer_count - 1; i >= 0; --i) backward(&stage->layers[i], first, stage->batch, errors);
        MPI_Send(errors, length, MPI_FLOAT, stage->previous, 0, MPI_COMM_WORLD);
    }
    /* With fewer samples than neurons, a step that suits many would overshoot. */
    for (int i = 0; i < stage->layer_count; ++i) descend(&stage->layers[i], 1 / (float)(samples + stage->width));
    return squares / samples / stage->width;
}

int main(int argc, char** argv) {
    int ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const int rank = world_rank();
    int depth = ranks, epochs = 4;
    Stage stage = {.width = 8,
                   .batch = 4,
                   .batches = 8,
                   .previous = rank == 0 ? MPI_PROC_NULL : rank - 1,
                   .next = rank == ranks - 1 ? MPI_PROC_NULL : rank + 1};
    const Argument arguments[] = {
        {"layers", "Layers, at least one for each rank", &depth, ranks, 8192},
        {"width", "Neurons in a layer", &stage.width, 2, 1024},
        {"batch", "Samples in a message", &stage.batch, 1, 65536},
        {"batches", "Batches in an epoch", &stage.batches, 1, 65536},
        {"epochs", "Passes over the samples", &epochs, 1, 1000000},
    };
    read_arguments("neural-net", argc, argv, arguments, sizeof arguments / sizeof *arguments);
    if (((int64_t)stage.batch * stage.batches + stage.width) * stage.width * depth > max_stored_values) {
        refuse("neural-net: layers x width x (batch x batches + width) may be %d at most\n", max_stored_values);
    }

    const int samples = stage.batch * stage.batches, first_layer = rank * depth / ranks;
    stage.layer_count = (rank + 1) * depth / ranks - first_layer;
    Layer layers[stage.layer_count];
    for (int i = 0; i < stage.layer_count; ++i) layers[i] = make_layer(first_layer + i, depth, stage.width, samples);
    stage.layers = layers;
    stage.values = new_floats((size_t)samples * stage.width);

    for (int epoch = 1; epoch <= epochs; ++epoch) {
        const double loss = train_one_epoch(&stage);
        if (stage.next == MPI_PROC_NULL) printf("epoch %d: loss %.6f\n", epoch, loss);
    }
    free(stage.values);
    for (int i = 0; i < stage.layer_count; ++i) free_layer(&layers[i]);
    MPI_Finalize();
    return 0;
}
