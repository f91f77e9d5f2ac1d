#include "layer.h"

#include <math.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

float noise(uint32_t stream, uint32_t index) {
    uint64_t bits = ((uint64_t)stream << 32 | index) + 1;
    bits *= 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return (float)(bits >> 40) / (1 << 23) - 1;
}

float* new_floats(size_t count) {
    float* floats = calloc(count, sizeof(float));
    if (floats == NULL) MPI_Abort(MPI_COMM_WORLD, 1);
    return floats;
}

Layer make_layer(int number, int depth, int width, int samples) {
    const int weights = width * (width + 1);
    const Layer layer = {width,
                         1 / (float)depth,
                         new_floats(weights),
                         new_floats(weights),
                         new_floats((size_t)samples * width),
                         new_floats((size_t)samples * width)};
    for (int i = 0; i < weights; ++i) layer.weights[i] = noise(1 + number, i) / (float)width;
    return layer;
}

void free_layer(Layer* layer) {
    free(layer->weights);
    free(layer->gradient);
    free(layer->inputs);
    free(layer->slopes);
}

void forward(Layer* layer, int first, int count, float* values) {
    const int width = layer->width;
    memcpy(layer->inputs + first * width, values, sizeof(float) * count * width);
    for (int sample = first; sample < first + count; ++sample, values += width) {
        const float* input = layer->inputs + sample * width;
        for (int neuron = 0; neuron < width; ++neuron) {
            const float* row = layer->weights + neuron * (width + 1);
            float sum = row[width];
            for (int i = 0; i < width; ++i) sum += row[i] * input[i];
            const float squash = 1 / (1 + fabsf(sum));
            values[neuron] += layer->scale * sum * squash;
            layer->slopes[sample * width + neuron] = layer->scale * squash * squash;
        }
    }
}

void backward(Layer* layer, int first, int count, float* errors) {
    const int width = layer->width;
    float deltas[width];
    for (int sample = first; sample < first + count; ++sample, errors += width) {
        const float* input = layer->inputs + sample * width;
        for (int neuron = 0; neuron < width; ++neuron) {
            deltas[neuron] = errors[neuron] * layer->slopes[sample * width + neuron];
        }
        for (int neuron = 0; neuron < width; ++neuron) {
            const float* row = layer->weights + neuron * (width + 1);
            float* gradient = layer->gradient + neuron * (width + 1);
            for (int i = 0; i < width; ++i) {
                gradient[i] += deltas[neuron] * input[i];
                errors[i] += deltas[neuron] * row[i];
            }
            gradient[width] += deltas[neuron];
        }
    }
}

void descend(Layer* layer, float rate) {
    for (int i = 0; i < layer->width * (layer->width + 1); ++i) {
        layer->weights[i] -= rate / layer->scale * layer->gradient[i];
        layer->gradient[i] = 0;
    }
}
