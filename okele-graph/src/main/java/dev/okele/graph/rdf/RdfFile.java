package dev.okele.graph.rdf;

import com.apicatalog.jsonld.JsonLdOptions;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import dev.okele.core.InputException;
import dev.okele.core.io.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.jena.atlas.AtlasException;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.lang.LangJSONLD11;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.shared.JenaException;

/** Streams the statements of one file through Jena's parsers. */
final class RdfFile {
    private static final Map<String, Lang> SYNTAX_BY_EXTENSION = ImmutableMap.of(
            "ttl", Lang.TURTLE,
            "n3", Lang.TURTLE,
            "trig", Lang.TRIG,
            "nt", Lang.NTRIPLES,
            "nq", Lang.NQUADS,
            "rdf", Lang.RDFXML,
            "owl", Lang.RDFXML,
            "xml", Lang.RDFXML,
            "jsonld", Lang.JSONLD,
            "json", Lang.JSONLD);

    private RdfFile() {}

    static void parse(Path file, URI base, StreamRDF sink, RdfErrorHandler faults) {
        try (InputStream in = InputFiles.open(file)) {
            Lang syntax = syntaxOf(file);
            RDFParser.source(failingLoudly(syntax.equals(Lang.RDFXML) ? in : strictUtf8(in), file))
                    .forceLang(syntax)
                    .base(base.toString())
                    // Otherwise Turtle that is cut off inside a statement passes for whole.
                    .strict(true)
                    .checking(false)
                    .labelToNode(LabelToNode.createIncremental())
                    .errorHandler(faults)
                    .set(LangJSONLD11.JSONLD_OPTIONS, withoutRemoteContexts(file))
                    .parse(sink);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        } catch (JenaException | AtlasException failure) {
            throw Throwables.getRootCause(failure) instanceof IOException cause
                    ? InputException.unreadable(file, cause)
                    : new InputException(file + ": " + failure.getMessage(), failure);
        } catch (StackOverflowError tooDeep) {
            throw new InputException(file + ": its brackets are nested too deeply", tooDeep);
        }
    }

    /** Jena would load the accents of another encoding as replacement characters. */
    private static InputStream strictUtf8(InputStream in) throws IOException {
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder()))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }

    /** Jena takes the exception of a gzip file that is cut off for the end of the file. */
    private static InputStream failingLoudly(InputStream in, Path file) {
        return new ProxyInputStream(in) {
            @Override
            protected void handleIOException(IOException failure) {
                throw failure instanceof CharacterCodingException
                        ? new InputException(file + ": is not UTF-8, as its format requires; save it as UTF-8", failure)
                        : InputException.unreadable(file, failure);
            }
        };
    }

    private static Lang syntaxOf(Path file) {
        Lang syntax = SYNTAX_BY_EXTENSION.get(InputFiles.extension(file));
        if (syntax == null) {
            throw new InputException(file + ": unknown RDF format; end the name in one of: ."
                    + String.join(", .", SYNTAX_BY_EXTENSION.keySet()));
        }
        return syntax;
    }

    private static JsonLdOptions withoutRemoteContexts(Path file) {
        return new JsonLdOptions((address, unused) -> {
            throw new InputException(
                    file + ": the JSON-LD context " + address + " is not fetched; copy it into the file's @context");
        });
    }
}
