package dev.okele.plot;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import dev.okele.core.table.TsvWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Named lines of values from 0 to 1, drawn as SVG.
 *
 * @param lines for each name, one value for each of {@code xs}, which are spaced evenly
 */
public record LinePlot(String xLabel, List<Double> xs, String yLabel, Map<String, List<Double>> lines) {
    private static final int WIDTH = 320;
    private static final int HEIGHT = 290;
    private static final int LEFT = 50;
    private static final int RIGHT = 305;
    private static final int TOP = 40;
    private static final int BOTTOM = 245;
    private static final int Y_TICKS = 5;
    private static final int MAX_X_LABELS = 11;
    private static final int LEGEND_SPACING = 110;
    private static final List<String> COLOURS = List.of("#e69f00", "#56b4e9", "#009e73", "#d55e00", "#000000");
    private static final List<String> DASHES = List.of("2 3", "8 3", "8 3 2 3", "none", "4 4");

    /** One document with the plots in a row, under the legend of the first. */
    public static String sideBySide(List<LinePlot> plots) {
        StringBuilder svg = new StringBuilder(tag(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\""
                        + " font-size=\"12\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>",
                Math.max(
                        WIDTH * plots.size(),
                        LEFT + LEGEND_SPACING * plots.get(0).lines.size()),
                HEIGHT));
        int line = 0;
        for (String name : plots.get(0).lines.keySet()) {
            int x = LEFT + LEGEND_SPACING * line;
            svg.append(polyline(x + ",16 " + (x + 30) + ",16", line++)).append(text(x + 36, 20, "start", name));
        }
        for (int plot = 0; plot < plots.size(); plot++) {
            svg.append(tag("<g transform=\"translate(%d)\">", WIDTH * plot))
                    .append(plots.get(plot).draw())
                    .append("</g>\n");
        }
        return svg.append("</svg>\n").toString();
    }

    private String draw() {
        StringBuilder svg = new StringBuilder();
        for (int tick = 0; tick <= Y_TICKS; tick++) {
            double value = (double) tick / Y_TICKS;
            svg.append(tag("<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/>", LEFT, y(value), RIGHT))
                    .append(text(LEFT - 6, y(value) + 4, "end", TsvWriter.number(value)));
        }
        int stride = xs.size() > MAX_X_LABELS ? (xs.size() - 1) / Y_TICKS : 1;
        for (int point = 0; point < xs.size(); point += stride) {
            svg.append(text(x(point), BOTTOM + 16, "middle", TsvWriter.number(xs.get(point))));
        }
        svg.append(text((LEFT + RIGHT) / 2.0, BOTTOM + 36, "middle", yLabel + " by " + xLabel));
        int line = 0;
        for (List<Double> values : lines.values()) {
            String points = IntStream.range(0, xs.size())
                    .mapToObj(point -> String.format(Locale.ROOT, "%.1f,%.1f", x(point), y(values.get(point))))
                    .collect(Collectors.joining(" "));
            svg.append(polyline(points, line++));
        }
        return svg.toString();
    }

    private double x(int point) {
        return LEFT + (RIGHT - LEFT) * point / (xs.size() - 1.0);
    }

    private static double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * value;
    }

    private static String polyline(String points, int line) {
        return tag(
                "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\"/>",
                points, COLOURS.get(line % COLOURS.size()), DASHES.get(line % DASHES.size()));
    }

    private static String text(double x, double y, String anchor, String content) {
        return tag(
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>",
                x, y, anchor, XmlEscapers.xmlContentEscaper().escape(content));
    }

    @FormatMethod
    private static String tag(String format, Object... values) {
        return String.format(Locale.ROOT, format, values) + "\n";
    }
}
