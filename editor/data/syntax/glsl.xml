<?xml version="1.0" encoding="UTF-8"?>
<language name="Lambent GLSL" section="3D" version="1" kateversion="5.62" extensions="">
  <highlighting>
    <list name="control">
      <item>if</item> <item>else</item> <item>for</item> <item>while</item> <item>do</item>
      <item>switch</item> <item>case</item> <item>default</item> <item>break</item> <item>continue</item>
      <item>return</item> <item>discard</item>
    </list>
    <list name="keywords">
      <item>attribute</item> <item>buffer</item> <item>centroid</item> <item>coherent</item>
      <item>const</item> <item>flat</item> <item>highp</item> <item>in</item> <item>inout</item>
      <item>invariant</item> <item>layout</item> <item>lowp</item> <item>mediump</item>
      <item>noperspective</item> <item>out</item> <item>patch</item> <item>precise</item>
      <item>precision</item> <item>readonly</item> <item>restrict</item> <item>sample</item>
      <item>shared</item> <item>smooth</item> <item>struct</item> <item>subroutine</item> <item>uniform</item>
      <item>varying</item> <item>volatile</item> <item>writeonly</item>
    </list>
    <list name="types">
      <item>void</item> <item>bool</item> <item>int</item> <item>uint</item> <item>float</item>
      <item>double</item> <item>atomic_uint</item> <item>vec2</item> <item>vec3</item> <item>vec4</item>
      <item>bvec2</item> <item>bvec3</item> <item>bvec4</item> <item>ivec2</item> <item>ivec3</item>
      <item>ivec4</item> <item>uvec2</item> <item>uvec3</item> <item>uvec4</item> <item>dvec2</item>
      <item>dvec3</item> <item>dvec4</item> <item>mat2</item> <item>mat3</item> <item>mat4</item>
      <item>mat2x2</item> <item>mat2x3</item> <item>mat2x4</item> <item>mat3x2</item> <item>mat3x3</item>
      <item>mat3x4</item> <item>mat4x2</item> <item>mat4x3</item> <item>mat4x4</item> <item>dmat2</item>
      <item>dmat3</item> <item>dmat4</item> <item>dmat2x2</item> <item>dmat2x3</item> <item>dmat2x4</item>
      <item>dmat3x2</item> <item>dmat3x3</item> <item>dmat3x4</item> <item>dmat4x2</item> <item>dmat4x3</item>
      <item>dmat4x4</item>
    </list>
    <list name="constants">
      <item>true</item> <item>false</item> <item>PI</item> <item>POINT_LIGHT</item>
      <item>DIRECTIONAL_LIGHT</item> <item>SPOT_LIGHT</item> <item>MAX_LIGHTS</item>
    </list>
    <list name="functions">
      <item>abs</item> <item>acos</item> <item>acosh</item> <item>all</item> <item>any</item>
      <item>asin</item> <item>asinh</item> <item>atan</item> <item>atanh</item> <item>barrier</item>
      <item>ceil</item> <item>clamp</item> <item>cos</item> <item>cosh</item> <item>cross</item>
      <item>dFdx</item> <item>dFdy</item> <item>degrees</item> <item>determinant</item> <item>distance</item>
      <item>dot</item> <item>EmitVertex</item> <item>EndPrimitive</item> <item>equal</item> <item>exp</item>
      <item>exp2</item> <item>faceforward</item> <item>floatBitsToInt</item> <item>floatBitsToUint</item>
      <item>floor</item> <item>fma</item> <item>fract</item> <item>ftransform</item> <item>fwidth</item>
      <item>greaterThan</item> <item>greaterThanEqual</item> <item>intBitsToFloat</item> <item>inverse</item>
      <item>inversesqrt</item> <item>isinf</item> <item>isnan</item> <item>length</item> <item>lessThan</item>
      <item>lessThanEqual</item> <item>log</item> <item>log2</item> <item>matrixCompMult</item>
      <item>max</item> <item>min</item> <item>mix</item> <item>mod</item> <item>modf</item>
      <item>normalize</item> <item>not</item> <item>notEqual</item> <item>outerProduct</item> <item>pow</item>
      <item>radians</item> <item>reflect</item> <item>refract</item> <item>round</item> <item>roundEven</item>
      <item>sign</item> <item>sin</item> <item>sinh</item> <item>smoothstep</item> <item>sqrt</item>
      <item>step</item> <item>tan</item> <item>tanh</item> <item>texelFetch</item> <item>texture</item>
      <item>texture2D</item> <item>textureCube</item> <item>textureGather</item> <item>textureGrad</item>
      <item>textureLod</item> <item>textureOffset</item> <item>textureProj</item> <item>textureSize</item>
      <item>transpose</item> <item>trunc</item> <item>uintBitsToFloat</item>
    </list>
    <list name="lambent">
      <item>ambient</item> <item>cameraPosition</item> <item>diffuseMap</item> 
      <item>lightCount</item> <item>lights</item> <item>material</item>
      <item>modelMatrix</item> <item>normalMap</item> <item>normalMatrix</item> <item>objectIndex</item>
      <item>projectionMatrix</item> <item>resolution</item> <item>time</item> <item>viewMatrix</item>
    </list>
    <contexts>
      <context name="Code" attribute="Text" lineEndContext="#stay">
        <DetectSpaces/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="LineComment"/>
        <Detect2Chars char="/" char1="*" attribute="Comment" context="BlockComment" beginRegion="Comment"/>
        <RegExpr String="#\s*include" firstNonSpace="true" attribute="Directive" context="Include"/>
        <RegExpr String="#\s*\w*" firstNonSpace="true" attribute="Directive"/>
        <RegExpr String="(0[xX][0-9a-fA-F]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)(lf|LF|[uUfF])?" attribute="Number"/>
        <RegExpr String="\.[A-Za-z_]\w*" attribute="Text"/>
        <keyword String="control" attribute="Control"/>
        <keyword String="keywords" attribute="Keyword"/>
        <keyword String="types" attribute="Type"/>
        <keyword String="constants" attribute="Constant"/>
        <keyword String="functions" attribute="BuiltIn"/>
        <keyword String="lambent" attribute="Fed"/>
        <RegExpr String="[iu]?(sampler|image)([123]D|Cube|Buffer)\w*" attribute="Type"/>
        <RegExpr String="gl_\w+" attribute="Fed"/>
        <RegExpr String="[A-Za-z_]\w*(?=\s*\()" attribute="Function"/>
        <DetectIdentifier/>
        <DetectChar char="{" beginRegion="Brace"/>
        <DetectChar char="}" endRegion="Brace"/>
      </context>
      <context name="Include" attribute="Path" lineEndContext="#pop">
        <Detect2Chars char="/" char1="/" attribute="Comment" context="#pop!LineComment"/>
      </context>
      <context name="LineComment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String="@(range(\s+[-+.\deE]+){0,2}|color|choice|texture|allow)\b" attribute="Annotation"/>
      </context>
      <context name="BlockComment" attribute="Comment" lineEndContext="#stay">
        <Detect2Chars char="*" char1="/" attribute="Comment" context="#pop" endRegion="Comment"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal"/>
      <itemData name="Control" defStyleNum="dsControlFlow"/>
      <itemData name="Keyword" defStyleNum="dsKeyword"/>
      <itemData name="Type" defStyleNum="dsDataType"/>
      <itemData name="Constant" defStyleNum="dsConstant"/>
      <itemData name="Number" defStyleNum="dsFloat"/>
      <itemData name="BuiltIn" defStyleNum="dsBuiltIn"/>
      <itemData name="Function" defStyleNum="dsFunction"/>
      <itemData name="Fed" defStyleNum="dsVariable"/>
      <itemData name="Directive" defStyleNum="dsPreprocessor"/>
      <itemData name="Path" defStyleNum="dsImport"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Annotation" defStyleNum="dsAnnotation"/>
    </itemDatas>
  </highlighting>
  <general>
    <comments>
      <comment name="singleLine" start="//"/>
      <comment name="multiLine" start="/*" end="*/" region="Comment"/>
    </comments>
    <keywords casesensitive="true"/>
  </general>
</language>
