package dev.okele.graph.gnn;

/** A matrix of floats, held wherever the {@link TensorEngine} that made it computes. Only that engine can use it. */
interface Tensor {
    int rows();

    int columns();
}
