package dev.okele.extract.text;

import java.util.BitSet;
import java.util.List;

/**
 * One example page, labelled by the knowledge base.
 *
 * @param right for each bag, the columns that have it as a value
 * @param judged the columns for which the other bags are known to be wrong
 */
record LabelledPage(PageBags source, List<EncodedBag> bags, List<BitSet> right, BitSet judged) {}
