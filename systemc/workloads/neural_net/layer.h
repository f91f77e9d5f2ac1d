/* A residual layer: y = x + scale * softsign(W x + b). Batches are stored sample by sample. */
#ifndef OURO_NEURAL_NET_LAYER_H
#define OURO_NEURAL_NET_LAYER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int width;
    float scale;
    float* weights; /* A row for each neuron, with its bias last. */
    float* gradient;
    /* What the backward pass needs, for every sample of an epoch. */
    float* inputs;
    float* slopes;
} Layer;

/* From -1 to 1, and the same for the same arguments on any rank. */
float noise(uint32_t stream, uint32_t index);

/* Zeros. It ends the job if there is no memory. */
float* new_floats(size_t count);

/* Layer `number` of `depth`, with room for so many samples. */
Layer make_layer(int number, int depth, int width, int samples);
void free_layer(Layer* layer);

/* Turns the inputs of samples `first` to `first + count - 1` into their outputs. */
void forward(Layer* layer, int first, int count, float* values);
/* Turns the loss's gradient by those outputs into that by the inputs, and adds up that by the weights. */
void backward(Layer* layer, int first, int count, float* errors);
/* A step of gradient descent. */
void descend(Layer* layer, float rate);

#endif
