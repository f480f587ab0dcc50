package shaderstat.reports.page;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser, started once for all the tests of a JVM. A test that asks for one is skipped where it is absent. */
public abstract class Browser {
    // Selenium warns of the DevTools bindings that we do not use. The field keeps the logger and its level alive.
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    static {
        SELENIUM_LOG.setLevel(Level.SEVERE);
    }

    /** For {@code @EnumSource}, to run a test in each browser. */
    public enum Kind {
        CHROMIUM,
        FIREFOX;

        /** Loads a page afresh at desktop width, with nothing yet in the console or request logs. */
        public Browser open(Path page) {
            return open(page, "");
        }

        /** As a pasted link does. The fragment starts with {@code #}. */
        public Browser open(Path page, String fragment) {
            return (this == CHROMIUM ? Chromium.instance() : Firefox.instance()).load(page.toUri() + fragment, 1280);
        }
    }

    private final RemoteWebDriver driver;

    Browser(RemoteWebDriver driver) {
        this.driver = driver;
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(10));
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** The first of these programs that is on PATH. */
    static File onPath(String... programs) {
        return Stream.of(programs)
                .flatMap(program -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, program)))
                .filter(File::canExecute)
                .findFirst()
                .orElseGet(() -> abort(programs[0] + " is not on PATH"));
    }

    /** Leaves the present page first, so that an address which differs only in its fragment is loaded too. */
    public Browser load(String address, int width) {
        driver.get("about:blank");
        resize(width, 900);
        consoleMessages();
        requests();
        driver.get(address);
        return this;
    }

    public abstract Browser resize(int width, int height);

    /** What the console has shown since the last call, uncaught errors included. */
    public abstract List<String> consoleMessages();

    /** The address of each request that the page has made, its own included. */
    public abstract List<String> requests();

    public RemoteWebDriver driver() {
        return driver;
    }

    /** The first element that matches, waiting for one to appear. */
    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each element that matches now. */
    public List<String> texts(String selector) {
        Object texts = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())", selector);
        return ((List<?>) texts).stream().map(String.class::cast).toList();
    }

    /** Whether the first element that matches starts within the window, and is not covered there. */
    public boolean isInView(String selector) {
        settle();
        return (Boolean) driver.executeScript("""
                const box = arguments[0].getBoundingClientRect();
                return arguments[0].contains(document.elementFromPoint(box.left + 4, box.top + Math.min(8, box.height / 2)));
                """, find(selector));
    }

    /** Whether the page needs no scrolling sideways. */
    public boolean fitsItsWindow() {
        return (Boolean) driver.executeScript("return document.documentElement.scrollWidth <= innerWidth");
    }

    private void settle() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    /** Saves the window as NAME.png in the folder that {@code -Dshaderstat.screenshots} names, if it names one. */
    public void screenshot(String name) throws IOException {
        String folder = System.getProperty("shaderstat.screenshots");
        if (folder != null) {
            settle();
            Files.write(Path.of(folder, name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        }
    }
}
