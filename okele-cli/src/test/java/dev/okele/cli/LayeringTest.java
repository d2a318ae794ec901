package dev.okele.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.URLConnection;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.okele");

    @Test
    void modulesDependOnlyDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("dev.okele.core..")
                .layer("http")
                .definedBy("dev.okele.http..")
                .layer("graph")
                .definedBy("dev.okele.graph..")
                .layer("extract")
                .definedBy("dev.okele.extract..")
                .layer("pdf")
                .definedBy("dev.okele.pdf..")
                .layer("xlsx")
                .definedBy("dev.okele.xlsx..")
                .layer("fusion")
                .definedBy("dev.okele.fusion..")
                .layer("all")
                .definedBy("dev.okele", "dev.okele.curation", "dev.okele.plot")
                .layer("llm")
                .definedBy("dev.okele.llm..")
                .layer("cli")
                .definedBy("dev.okele.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("http")
                .mayOnlyAccessLayers("core")
                .whereLayer("http")
                .mayOnlyBeAccessedByLayers("graph", "extract", "llm")
                .whereLayer("graph")
                .mayOnlyAccessLayers("core", "http")
                .whereLayer("extract")
                .mayOnlyAccessLayers("core", "http")
                .whereLayer("pdf")
                .mayOnlyAccessLayers("core", "extract")
                .whereLayer("pdf")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("xlsx")
                .mayOnlyAccessLayers("core")
                .whereLayer("xlsx")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("llm")
                .mayOnlyAccessLayers("core", "http", "extract")
                .whereLayer("llm")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("fusion")
                .mayOnlyAccessLayers("core")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.okele.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void coreAndFusionStayLight() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.okele.core..", "dev.okele.fusion..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "com.ibm.icu..",
                        "org.apache.jena..",
                        "org.apache.lucene..",
                        "org.nd4j..",
                        "org.apache.poi..",
                        "org.apache.hc..")
                .check(CLASSES);
    }

    @Test
    void onlyItsOwnModuleKnowsLangChain4j() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.okele.llm..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.langchain4j..")
                .check(CLASSES);
    }

    /** On CUDA a buffer may have no host memory, or stale host memory, so only calls that copy and synchronise will do. */
    @Test
    void nd4jIsUsedThroughItsBackendNeutralCalls() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.bytedeco..",
                        "org.nd4j.nativeblas..",
                        "org.nd4j.jita..",
                        "org.nd4j.linalg.cpu..",
                        "org.nd4j.linalg.jcublas..",
                        "org.nd4j.linalg.api.concurrency..")
                .orShould()
                .accessTargetWhere(DescribedPredicate.describe(
                        "it exposes a buffer's memory",
                        access -> access.getTargetOwner().getPackageName().startsWith("org.nd4j.")
                                && access.getName().matches("(?i).*(pointer|address|indexer|asNio|unsafe|unsynced).*")))
                .check(CLASSES);
    }

    @Test
    void thereIsOneHttpClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.okele.http..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hc.client5.http.impl..", "java.net.http..")
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(URLConnection.class)
                .check(CLASSES);
    }

    @Test
    void packagesAreNamedForWhatTheyDoAndNullMarked() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..impl..", "..common..")
                .check(CLASSES);
        CLASSES.forEach(type -> assertTrue(type.getPackage().isAnnotatedWith(NullMarked.class), type.getPackageName()));
    }

    @Test
    void theLibraryNeverPrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.okele.cli..")
                .should(ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }
}
