package dev.okele.extract.language.english;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Splitter;
import dev.okele.core.language.Languages;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import net.sf.extjwnl.JWNLException;
import net.sf.extjwnl.data.IndexWord;
import net.sf.extjwnl.data.POS;
import net.sf.extjwnl.data.Synset;
import net.sf.extjwnl.data.Word;
import net.sf.extjwnl.dictionary.Dictionary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnglishTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "|",
                "no full stop|",
                "It makes clocks. |It sells them! |Does Ahoy! Ambry sell them. |1964 was its year.|",
                "Dr. J. R. Thale lives in St. Ambry. |He left the U.S. |The rest stayed.|",
                "It is 2.5 m high (approx. 8 ft). |\"It is old.\" |So they say|"
            })
    void sentencesEndAtTheBars(String marked) {
        List<Integer> ends = new ArrayList<>();
        for (int bar = marked.indexOf('|', 1); bar > 0; bar = marked.indexOf('|', bar + 1)) {
            ends.add(bar - ends.size());
        }
        assertEquals(ends, Languages.of("en").sentenceEnds(marked.replace("|", "")));
    }

    /** Two nouns are synonyms here if they have the same commonest sense. */
    @Test
    void theWordsForPeersComeWithAllTheirSynonyms() throws IOException, JWNLException {
        Properties classes = new Properties();
        try (InputStream in = English.class.getResourceAsStream("word-classes.properties")) {
            classes.load(in);
        }
        Set<String> listed = Set.copyOf(Splitter.on(' ').splitToList(classes.getProperty("PEER")));
        Set<String> missing = new HashSet<>();
        Dictionary wordNet = Dictionary.getDefaultResourceInstance();
        for (String peer : listed) {
            IndexWord noun = wordNet.getIndexWord(POS.NOUN, peer);
            if (noun != null) {
                Synset sense = noun.getSenses().get(0);
                for (Word word : sense.getWords()) {
                    String synonym = word.getLemma();
                    if (synonym.matches("[a-z]+")
                            && !listed.contains(synonym)
                            && wordNet.getIndexWord(POS.NOUN, synonym)
                                    .getSenses()
                                    .get(0)
                                    .equals(sense)) {
                        missing.add(synonym);
                    }
                }
            }
        }
        assertEquals(Set.of(), missing);
    }
}
