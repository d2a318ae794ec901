package dev.okele.graph.gnn;

import dev.okele.core.statistics.LogisticModel;

/** The operations as loops over the heap. It has no state, and loads no native code. */
class JavaEngine implements TensorEngine {
    /** Gradients below this are taken as 0, since arithmetic on the denormal floats they decay to is very slow. */
    private static final float NEGLIGIBLE = 1e-18f;

    @Override
    public void step(Runnable work) {
        work.run();
    }

    @Override
    public Tensor hold(Matrix matrix) {
        return matrix;
    }

    @Override
    public Tensor upload(Matrix matrix) {
        return matrix;
    }

    @Override
    public Matrix download(Tensor tensor) {
        return ((Matrix) tensor).copy();
    }

    @Override
    public Tensor product(Tensor a, Tensor b) {
        float[][] left = cells(a);
        float[][] right = cells(b);
        Matrix result = new Matrix(a.rows(), b.columns());
        for (int i = 0; i < left.length; i++) {
            addCombination(result.cells[i], left[i], right);
        }
        return result;
    }

    @Override
    public Tensor productOfTransposed(Tensor a, Tensor b) {
        return product(((Matrix) a).transposed(), b);
    }

    @Override
    public Tensor productWithTransposed(Tensor a, Tensor b) {
        return product(a, ((Matrix) b).transposed());
    }

    @Override
    public Tensor plus(Tensor a, Tensor b) {
        Matrix result = ((Matrix) a).copy();
        for (int i = 0; i < a.rows(); i++) {
            EdgeLoops.addScaled(result.cells[i], 1, cells(b)[b.rows() == 1 ? 0 : i]);
        }
        return result;
    }

    @Override
    public Tensor times(Tensor a, Tensor b) {
        Matrix result = ((Matrix) a).copy();
        for (int i = 0; i < a.rows(); i++) {
            float[] row = result.cells[i];
            float[] factors = cells(b)[b.rows() == 1 ? 0 : i];
            for (int j = 0; j < row.length; j++) {
                row[j] *= factors[j];
            }
        }
        return result;
    }

    @Override
    public Tensor columnSums(Tensor a) {
        float[] sums = new float[a.columns()];
        for (float[] row : cells(a)) {
            EdgeLoops.addScaled(sums, 1, row);
        }
        return Matrix.of(sums);
    }

    @Override
    public Tensor activate(Activation function, Tensor input) {
        Matrix result = ((Matrix) input).copy();
        for (float[] row : result.cells) {
            for (int j = 0; j < row.length; j++) {
                row[j] = function.apply(row[j]);
            }
        }
        return result;
    }

    @Override
    public Tensor activationGradient(Activation function, Tensor input, Tensor output, Tensor gradient) {
        Matrix result = ((Matrix) gradient).copy();
        for (int i = 0; i < input.rows(); i++) {
            float[] row = result.cells[i];
            float[] x = cells(input)[i];
            float[] y = cells(output)[i];
            for (int j = 0; j < row.length; j++) {
                row[j] *= function.slope(x[j], y[j]);
            }
        }
        return result;
    }

    @Override
    public Tensor lossGradient(Tensor logits, Tensor labels, Tensor weights) {
        Matrix result = ((Matrix) weights).copy();
        for (int i = 0; i < logits.rows(); i++) {
            float[] row = result.cells[i];
            for (int j = 0; j < row.length; j++) {
                float error = (float) LogisticModel.sigmoid(cells(logits)[i][j]) - cells(labels)[i][j];
                row[j] *= Math.abs(error) < NEGLIGIBLE ? 0 : error;
            }
        }
        return result;
    }

    @Override
    public Tensor scores(Edges edges, Tensor keys, Tensor queries, Tensor readout) {
        return Matrix.of(new AttentionLoops(edges, cells(keys), cells(queries), cells(readout)[0]).scores());
    }

    @Override
    public ScoreGradients scoreGradients(Edges edges, Tensor keys, Tensor queries, Tensor readout, Tensor gradient) {
        return new AttentionLoops(edges, cells(keys), cells(queries), cells(readout)[0]).gradients(cells(gradient)[0]);
    }

    @Override
    public Tensor softmax(Edges edges, Tensor scores) {
        return Matrix.of(EdgeLoops.softmax(edges, cells(scores)[0]));
    }

    @Override
    public Tensor softmaxGradient(Edges edges, Tensor weights, Tensor gradient) {
        return Matrix.of(EdgeLoops.softmaxGradient(edges, cells(weights)[0], cells(gradient)[0]));
    }

    @Override
    public Tensor pool(Edges edges, Tensor weights, Tensor values) {
        return EdgeLoops.pool(edges, cells(weights)[0], (Matrix) values);
    }

    @Override
    public Tensor poolWeightGradient(Edges edges, Tensor values, Tensor gradient) {
        return Matrix.of(EdgeLoops.dots(edges, cells(gradient), cells(values)));
    }

    @Override
    public Tensor poolValueGradient(Edges edges, Tensor weights, Tensor gradient) {
        return EdgeLoops.spread(edges, cells(weights)[0], (Matrix) gradient);
    }

    @Override
    public Tensor poolSets(Edges edges, Tensor weights, Edges targetSets) {
        return EdgeLoops.poolSets(edges, cells(weights)[0], targetSets);
    }

    @Override
    public Tensor poolSetsGradient(Edges edges, Edges targetSets, Tensor gradient) {
        return Matrix.of(EdgeLoops.poolSetsGradient(edges, targetSets, cells(gradient)));
    }

    @Override
    public void adam(Tensor weight, Tensor gradient, Tensor mean, Tensor meanSquare, float rate) {
        for (int i = 0; i < weight.rows(); i++) {
            adam(cells(weight)[i], cells(gradient)[i], cells(mean)[i], cells(meanSquare)[i], rate);
        }
    }

    @Override
    public void close() {}

    private static void adam(float[] weight, float[] gradient, float[] mean, float[] meanSquare, float rate) {
        for (int j = 0; j < weight.length; j++) {
            // The addend keeps the moments of an idle weight from becoming denormal.
            float g = gradient[j] + NEGLIGIBLE;
            mean[j] = ADAM_BETA1 * mean[j] + (1 - ADAM_BETA1) * g;
            meanSquare[j] = ADAM_BETA2 * meanSquare[j] + (1 - ADAM_BETA2) * (g * g + NEGLIGIBLE);
        }
        for (int j = 0; j < weight.length; j++) {
            weight[j] -= rate * mean[j] / ((float) Math.sqrt(meanSquare[j]) + ADAM_EPSILON);
        }
    }

    /** Adds the rows, each times its factor. Taking four at a time saves most of the stores. */
    private static void addCombination(float[] sum, float[] factors, float[][] rows) {
        int k = 0;
        for (; k + 4 <= factors.length; k += 4) {
            float a = factors[k];
            float b = factors[k + 1];
            float c = factors[k + 2];
            float d = factors[k + 3];
            float[] first = rows[k];
            float[] second = rows[k + 1];
            float[] third = rows[k + 2];
            float[] fourth = rows[k + 3];
            for (int j = 0; j < sum.length; j++) {
                sum[j] += (a * first[j] + b * second[j]) + (c * third[j] + d * fourth[j]);
            }
        }
        for (; k < factors.length; k++) {
            EdgeLoops.addScaled(sum, factors[k], rows[k]);
        }
    }

    private static float[][] cells(Tensor tensor) {
        return ((Matrix) tensor).cells;
    }
}
