@import shaderstat.reports.html.ExampleCard
@import shaderstat.reports.number.Figures
@param ExampleCard example
<details class="example" data-shader="${example.name()}">
  <summary><span class="pill muted">${example.kind()}</span> <code>${example.name()}</code> <span class="${example.tone().css()}">${example.change()}</span></summary>
  <div class="why">
    @if(!example.figures().rows().isEmpty())
      @template.page.table(table = example.figures())
    @endif
    <div>
      @if(example.findings().isEmpty() && example.listings().isEmpty())
        <p class="note">There is no explanation, as this shader could not be compiled again for the report.</p>
      @endif
      @for(String finding : example.findings())
        <p class="finding">${finding}</p>
      @endfor
      @for(ExampleCard.Code code : example.listings())
        <h3>${code.title()}</h3>
        <div class="listing" tabindex="0" role="group" aria-label="${code.title()}"><div>
          @for(String line : code.lines())
            <code class="${ExampleCard.Code.style(line)}">${line}</code>
          @endfor
        </div></div>
        @if(code.leftOut() > 0)
          <p class="note">${Figures.count(code.leftOut(), "more line")} left out: <code>shaderstat explain</code> prints them all.</p>
        @endif
      @endfor
    </div>
  </div>
</details>
