package dev.okele.extract.language.english;

import java.util.Map;
import net.sf.extjwnl.JWNLException;
import net.sf.extjwnl.data.POS;
import net.sf.extjwnl.dictionary.Dictionary;
import net.sf.extjwnl.dictionary.file.DictionaryFileType;
import net.sf.extjwnl.princeton.file.PrincetonResourceDictionaryFile;
import net.sf.extjwnl.util.PointedCharSequence;
import net.sf.extjwnl.util.factory.Param;

/** Internal: a file of WordNet that is unpacked when it is first read. Nearly half of its bytes are in files that most runs never read. */
public final class LazyWordNetFile extends PrincetonResourceDictionaryFile {
    private boolean isUnpacked;

    /** The dictionary makes this one by reflection, and asks it for the others. */
    public LazyWordNetFile(Dictionary dictionary, Map<String, Param> params) {
        super(dictionary, params);
    }

    private LazyWordNetFile(
            Dictionary dictionary, String path, POS pos, DictionaryFileType type, Map<String, Param> params) {
        super(dictionary, path, pos, type, params);
    }

    @Override
    public LazyWordNetFile newInstance(Dictionary dictionary, String path, POS pos, DictionaryFileType type) {
        return new LazyWordNetFile(dictionary, path, pos, type, params);
    }

    @Override
    public void open() {}

    @Override
    public long getFirstLineOffset() throws JWNLException {
        unpack();
        return super.getFirstLineOffset();
    }

    @Override
    public long getNextLineOffset(long offset) throws JWNLException {
        unpack();
        return super.getNextLineOffset(offset);
    }

    @Override
    public PointedCharSequence readLine(long offset) throws JWNLException {
        unpack();
        return super.readLine(offset);
    }

    @Override
    public PointedCharSequence readWord(long offset) throws JWNLException {
        unpack();
        return super.readWord(offset);
    }

    @Override
    public long length() throws JWNLException {
        unpack();
        return super.length();
    }

    private void unpack() throws JWNLException {
        if (!isUnpacked) {
            super.open();
            isUnpacked = true;
        }
    }
}
