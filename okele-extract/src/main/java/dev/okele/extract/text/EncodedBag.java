package dev.okele.extract.text;

/**
 * A bag as the relation model sees it. A column is a property's place among those that the model knows.
 *
 * @param features for each mention, the rows of its features
 * @param priors for each mention, its log odds before any learning
 * @param cued for each mention, the columns whose label introduces it
 * @param cuePrior what a label adds to those log odds
 * @param fitting the columns that the value can be a value of
 */
@SuppressWarnings("ArrayRecordComponent") // Read in the learning loop, and never compared.
record EncodedBag(int[][] features, float[] priors, int[][] cued, float cuePrior, int[] fitting) {
    int size() {
        return features.length;
    }
}
